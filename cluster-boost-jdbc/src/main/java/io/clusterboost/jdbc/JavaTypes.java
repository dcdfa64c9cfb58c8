package io.clusterboost.jdbc;

import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Locale;
import java.util.UUID;

/** Chooses the Java type that holds a column's values without loss, whatever the JVM's time zone. */
public final class JavaTypes {

    private JavaTypes() {}

    /**
     * A type with no counterpart in Java, such as JSON, an enum or a PostgreSQL array, is a {@code String} in the
     * database's own notation. An array elsewhere is an {@code Object}.
     */
    public static Class<?> of(Dialect dialect, int jdbcType, String typeName, int size) {
        boolean postgres = dialect == Dialect.POSTGRESQL;
        // Drivers report these under a JDBC type that would lose something.
        return switch (typeName.toLowerCase(Locale.ROOT)) {
            case "uuid", "uniqueidentifier" -> UUID.class;
            case "timestamptz", "datetimeoffset" -> OffsetDateTime.class;
            case "timetz" -> OffsetTime.class;
            case "year" -> Integer.class;
            case "int unsigned", "integer unsigned" -> Long.class;
            case "bigint unsigned" -> BigDecimal.class;
            case "binary_float" -> Float.class;
            case "binary_double" -> Double.class;
            case "json" -> String.class;
            case "money" -> postgres ? String.class : BigDecimal.class;
            case "bit" -> postgres ? String.class : size > 1 && jdbcType == Types.BIT ? byte[].class : Boolean.class;
            case "time" -> dialect == Dialect.MARIADB ? String.class : LocalTime.class;
            case "date" -> dialect == Dialect.ORACLE ? LocalDateTime.class : LocalDate.class;
            default -> typeName.endsWith(") WITH TIME ZONE") ? OffsetDateTime.class : of(jdbcType, postgres);
        };
    }

    private static Class<?> of(int jdbcType, boolean postgres) {
        return switch (jdbcType) {
            case Types.BIT, Types.BOOLEAN -> Boolean.class;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Integer.class;
            case Types.BIGINT -> Long.class;
            case Types.REAL -> Float.class;
            case Types.FLOAT, Types.DOUBLE -> Double.class;
            case Types.NUMERIC, Types.DECIMAL -> BigDecimal.class;
            case Types.DATE -> LocalDate.class;
            case Types.TIME -> LocalTime.class;
            case Types.TIME_WITH_TIMEZONE -> OffsetTime.class;
            case Types.TIMESTAMP -> LocalDateTime.class;
            case Types.TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> byte[].class;
            case Types.ARRAY -> postgres ? String.class : Object.class;
            default -> String.class;
        };
    }
}
