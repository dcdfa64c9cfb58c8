package io.clusterboost.jdbc;

import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Locale;

/** Chooses the Java type that holds a column's values without loss, whatever the JVM's time zone. */
public class ColumnTypes {

    ColumnTypes() {}

    /**
     * A type with no counterpart in Java, such as JSON, an enum or a PostgreSQL array, is a {@code String} in the
     * database's own notation. An array elsewhere is an {@code Object}.
     */
    public Class<?> javaType(int jdbcType, String typeName, int size) {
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
            case Types.ARRAY -> Object.class;
            default -> String.class;
        };
    }

    /** Whether a boolean is a small number, and may hold any. */
    public boolean hasNumbersForBooleans() {
        return false;
    }

    /** Whether an array is written as text, in the notation {@code {1,2}}. */
    public boolean hasArrayLiterals() {
        return false;
    }

    /** Whether a decimal may be NaN or infinite. */
    public boolean hasInfiniteDecimals() {
        return false;
    }

    static String lower(String typeName) {
        return typeName.toLowerCase(Locale.ROOT);
    }
}
