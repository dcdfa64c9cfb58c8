package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.dialect.ClockFunctions;
import io.clusterboost.jdbc.internal.dialect.Clocks;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.dialect.Surroundings;
import io.clusterboost.jdbc.internal.dialect.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;

/** The {@link Surroundings} of MariaDB and MySQL. */
final class MariaDbSurroundings extends Surroundings {

    private static final Pattern VARIABLE = Pattern.compile("(?<![@\\w])@(\\w+)");

    /** A view can read a variable only through a function. */
    private static final String FUNCTIONS = "select routine_definition from information_schema.routines"
            + " where routine_type = 'FUNCTION' and routine_schema not in ('sys', 'mysql')";

    private final String innoDbTables;

    /** @param innoDbTables the view of {@code information_schema} that lists InnoDB's tables */
    MariaDbSurroundings(String innoDbTables) {
        this.innoDbTables = innoDbTables;
    }

    @Override
    public Clocks clocks() {
        return ClockFunctions.MARIADB;
    }

    @Override
    public Optional<String> zoneQuery() {
        return Optional.of("select @@session.time_zone");
    }

    @Override
    public String settingZone(String zone) {
        return "set time_zone = '" + zone + "'";
    }

    @Override
    public Map<String, String> variables(Sql sql, Connection connection, String statement) throws SQLException {
        List<String> texts = new ArrayList<>(sql.list(connection, FUNCTIONS, Surroundings::text));
        texts.add(statement);
        return valuesOf(VARIABLE, texts, name -> sql.list(connection, "select @" + name, Surroundings::text));
    }

    @Override
    public Optional<String> digestOf(List<String> values) {
        return Optional.of(values.stream()
                .map(value -> "cast(" + value + " as binary)")
                .collect(Collectors.joining(", ", "sha2(concat_ws(',', ", "), 256)")));
    }

    /** A truncated table gets a new id, which only a user with the PROCESS right may see. */
    @Override
    public Map<String, String> storageOf(Sql sql, Table table) {
        String name = table.schema() + "/" + table.name();
        try {
            return pairs(
                    sql,
                    "select name, table_id from information_schema." + innoDbTables
                            + " where name = ? or lower(left(name, ?)) = lower(?)",
                    name,
                    name.length() + "#p#".length(),
                    name + "#p#");
        } catch (DataAccessException failure) {
            if (SqlErrors.isTransient(failure)) {
                throw failure;
            }
            return Map.of();
        }
    }

    @Override
    public Optional<String> viewText(Sql sql, String schema, String view) {
        return sql.first(
                "select view_definition from information_schema.views"
                        + " where table_schema = coalesce(nullif(?, ''), database()) and table_name = ?",
                Surroundings::text,
                unquoted(schema),
                unquoted(view));
    }
}
