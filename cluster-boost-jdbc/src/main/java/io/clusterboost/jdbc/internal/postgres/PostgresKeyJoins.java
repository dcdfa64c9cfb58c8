package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.jdbc.internal.dialect.Reads;
import java.sql.Types;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Sends keys as arrays of the columns' types, without their length or scale, which would cut or round a key. */
final class PostgresKeyJoins extends KeyJoins {

    private static final Set<String> TEXT = Set.of("text", "varchar", "name", "citext");

    PostgresKeyJoins(Reads reads) {
        super(reads, "");
    }

    @Override
    public int mostKeys(int columns) {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean mayMatch(Object value) {
        return !(value instanceof String text && text.indexOf(0) >= 0);
    }

    @Override
    public Keys table(List<Match> columns, List<List<Object>> keys) {
        return unnested(columns, keys, column -> elementType(column) + "[]", PostgresKeyJoins::array);
    }

    /** As an enum, a key that is none of its labels would fail the statement. */
    @Override
    public String condition(Match column, int index) {
        return isEnum(column)
                ? "cast(" + column.quoted() + " as text) = " + name(index)
                : super.condition(column, index);
    }

    private static boolean isEnum(Match column) {
        return column.jdbcType() == Types.VARCHAR && !TEXT.contains(column.typeName());
    }

    private static String elementType(Match column) {
        String name = column.typeName();
        if (column.type() == Long.class) {
            return "int8";
        }
        if (isEnum(column) || name.equals("name")) {
            return "text";
        }
        // A type outside the search path is named with its schema, and quoted already.
        return name.contains(".") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static Object array(Match column, Stream<Object> values) {
        if (column.type() == Long.class) {
            return values.mapToLong(Long.class::cast).toArray();
        }
        return column.type() == byte[].class
                ? values.toArray(byte[][]::new)
                : values.map(PostgresKeyJoins::text).toArray(String[]::new);
    }

    private static String text(Object value) {
        if (!(value instanceof Temporal time && time.isSupported(ChronoField.YEAR))) {
            return value.toString();
        }
        int year = time.get(ChronoField.YEAR);
        return Math.abs(year) == Year.MAX_VALUE
                ? (year < 0 ? "-infinity" : "infinity")
                : PostgresTypes.beforeChrist(value).orElse(value.toString().replaceFirst("^\\+", ""));
    }
}
