package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Undo;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writing to PostgreSQL. */
final class PostgresWrites extends Writes {

    private static final int LONGEST_NAME = 63;

    /** With this off, a null in an array's text becomes the word NULL. */
    @Override
    public boolean isLenient(Sql sql) {
        return sql.first("select current_setting('array_nulls') = 'off'", row -> row.getBoolean(1))
                .orElseThrow();
    }

    @Override
    public Undo beStrict(Connection connection) throws SQLException {
        setArrayNulls(connection, "on");
        return () -> setArrayNulls(connection, "off");
    }

    private static void setArrayNulls(Connection connection, String value) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("set local array_nulls = " + value);
        }
    }

    /** The server cuts a text to fit these two types of its catalog, and says nothing. */
    @Override
    public Optional<String> objectionTo(Object value, TableColumn column) {
        boolean cut = switch (column.typeName()) {
            case "name" -> value instanceof String text && text.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME;
            case "char" -> value instanceof String text && !text.matches("\\p{ASCII}?|\\\\[0-3][0-7]{2}");
            default -> false;
        };
        return cut ? Optional.of("is too long for the type " + column.typeName()) : Optional.empty();
    }

    @Override
    public boolean hasBinaryCopy() {
        return true;
    }

    @Override
    public String keepingIdentity() {
        return " overriding system value";
    }

    @Override
    public Optional<String> onConflict(List<String> key, List<String> updated) {
        String set = updated.stream().map(name -> name + " = excluded." + name).collect(Collectors.joining(", "));
        return Optional.of(" on conflict (" + String.join(", ", key) + ") do "
                + (set.isEmpty() ? "nothing" : "update set " + set));
    }

    /** In a comparison, the server would take the text of a row for one of no type, and that of a regclass for a number. */
    @Override
    public String placeholder(TableColumn column) {
        String name = column.typeName();
        boolean mistaken =
                column.jdbcType() == Types.STRUCT || (column.jdbcType() == Types.OTHER && name.startsWith("reg"));
        return mistaken && name.matches("\\w+") ? "cast(? as \"" + name + "\")" : "?";
    }

    /** A parameter of type OTHER gets the type that its place calls for, such as an enum or JSON. */
    @Override
    public void bind(PreparedStatement statement, int place, @Nullable Object value, int jdbcType) throws SQLException {
        if (value == null) {
            statement.setNull(place, Types.OTHER);
        } else if (value instanceof String && jdbcType != Types.NULL) {
            statement.setObject(place, value, Types.OTHER);
        } else {
            super.bind(statement, place, value, jdbcType);
        }
    }

    @Override
    public void bindOther(PreparedStatement statement, int place, Object value) throws SQLException {
        Optional<String> ancient = PostgresTypes.beforeChrist(value);
        if (ancient.isPresent()) {
            statement.setObject(place, ancient.get(), Types.OTHER);
        } else {
            statement.setObject(place, value);
        }
    }
}
