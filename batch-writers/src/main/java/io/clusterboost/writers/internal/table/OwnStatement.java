package io.clusterboost.writers.internal.table;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.jdbc.internal.statements.SqlText;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.DriverValues;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.writers.internal.effects.Footprint;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.route.Template;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.springframework.jdbc.core.SqlParameter;
import org.springframework.jdbc.core.namedparam.EmptySqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterUtils;
import org.springframework.jdbc.core.namedparam.ParsedSql;

/**
 * A user's statement, with a {@code ?} for each parameter.
 *
 * @param names what the parameters stand for; empty if the user did not say
 */
public record OwnStatement(String sql, List<String> names) {

    private static final Pattern PLAIN_INSERT =
            Pattern.compile("(?is)\\s*insert\\s+into\\s[^?;]*?\\bvalues\\s*(\\([^;]*\\))\\s*;?\\s*");

    /** A query or a clause for conflicts might see the difference between one statement and many. */
    private static final Pattern MORE_THAN_VALUES = Pattern.compile("(?i)\\b(select|table|on|returning|output)\\b");

    private static final Pattern INSERT_TARGET =
            Pattern.compile("(?i)\\binsert\\s+into\\s+((?:\"[^\"]*\"|`[^`]*`|[\\w.$])+)\\s*(?:\\(([^()]*)\\))?");

    private static final Conversion TO_DRIVER = DriverValues::of;

    public static OwnStatement parse(String statement) {
        ParsedSql parsed = NamedParameterUtils.parseSqlStatement(statement);
        return new OwnStatement(
                NamedParameterUtils.substituteNamedParameters(parsed, null),
                NamedParameterUtils.buildSqlParameterList(parsed, EmptySqlParameterSource.INSTANCE).stream()
                        .map(SqlParameter::getName)
                        .map(String::valueOf)
                        .toList());
    }

    public OwnStatement withNames(List<String> positional) {
        return new OwnStatement(sql, positional);
    }

    /** Pairs each placeholder with a getter. Only getters that have an order can do without names. */
    public List<BoundColumn> parameters(List<Getter> getters, boolean ordered) {
        long places =
                SqlText.code(sql).chars().filter(character -> character == '?').count();
        List<Getter> chosen = names.isEmpty() && ordered && places > 0
                ? getters
                : names.stream().map(name -> named(name, getters)).toList();
        if (chosen.size() != places) {
            throw new BadDataException(("The statement has %d parameters, and %d values for them."
                            + " Use :name for all, or call parameters(...): %s")
                    .formatted(places, chosen.size(), sql));
        }
        return chosen.stream()
                .map(getter -> new BoundColumn(
                        new TableColumn(getter.name(), Types.NULL, "", 0, 0, Object.class, true, Filling.NONE),
                        getter,
                        TO_DRIVER))
                .toList();
    }

    public Template template(List<BoundColumn> parameters, Dialect dialect) {
        Matcher insert = PLAIN_INSERT.matcher(SqlText.code(sql));
        return dialect.writes().takesManyRows() && insert.matches() && insertsOneRow()
                ? new Template(
                        sql.substring(0, insert.start(1)),
                        sql.substring(insert.start(1), insert.end(1)),
                        "",
                        parameters,
                        List.of())
                : Template.singleRow(sql, parameters);
    }

    public boolean inserts() {
        return SqlText.code(sql).matches("(?is)\\s*(insert|merge|replace)\\s.*");
    }

    public boolean mayDelete() {
        return SqlText.code(sql).matches("(?is)\\s*replace\\s.*|.*\\b(delete|call|exec|execute)\\b.*");
    }

    /** Whether each item is sure to add a row. */
    public boolean insertsOneRow() {
        return PLAIN_INSERT.matcher(SqlText.code(sql)).matches()
                && !MORE_THAN_VALUES.matcher(SqlText.code(sql)).find();
    }

    /** Empty unless it inserts into a table that the catalog shows. */
    public Optional<Footprint> footprint(DataSource dataSource) {
        Matcher insert = INSERT_TARGET.matcher(SqlText.codeAndNames(sql));
        if (!insert.find()) {
            return Optional.empty();
        }
        try {
            Table table = Table.named(dataSource, insert.group(1), BadDataException::new);
            List<String> listed = insert.group(2) == null
                    ? List.of()
                    : List.of(insert.group(2).replaceAll("[\"`\\s]", "").split(",", -1));
            List<TableColumn> written = table.writableColumns().stream()
                    .filter(column -> listed.isEmpty() || ColumnNames.indexOf(column.name(), listed) >= 0)
                    .toList();
            return Optional.of(
                    new Footprint(dataSource, table, new Footprint.Effect(true, List.of(), written, List.of()), null));
        } catch (BadDataException unknown) {
            // It may be a synonym, or a session's own. If it is missing, the statement will say so.
            return Optional.empty();
        }
    }

    private static Getter named(String name, List<Getter> getters) {
        List<String> offered = getters.stream().map(Getter::name).toList();
        int index = ColumnNames.indexOf(name, offered);
        if (index < 0) {
            throw new BadDataException("The statement needs " + name + ", and the items have only " + offered + ".");
        }
        return getters.get(index);
    }
}
