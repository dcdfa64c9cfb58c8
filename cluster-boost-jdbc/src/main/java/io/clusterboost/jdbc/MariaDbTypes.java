package io.clusterboost.jdbc;

import java.math.BigDecimal;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** The types of MariaDB and MySQL. */
class MariaDbTypes extends ColumnTypes {

    /** A driver calls a type that it does not know a text too, so only the name tells. */
    private static final Pattern TEXT =
            Pattern.compile("((var)?char|(tiny|medium|long)?text|enum|set|json|time|inet[46]|null)\\b.*");

    private static final Set<Class<?>> INSTANTS = Set.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class);

    @Override
    public Class<?> javaType(int jdbcType, String typeName, int size) {
        return switch (lower(typeName).replace(" zerofill", "")) {
            case "uuid" -> UUID.class;
            case "year" -> Integer.class;
            case "int unsigned", "integer unsigned" -> Long.class;
            case "bigint unsigned" -> BigDecimal.class;
            case "json", "time" -> String.class;
            // These come and go in the server's own binary form.
            case "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection",
                    "vector" -> byte[].class;
            case "bit" -> size > 1 && jdbcType == Types.BIT ? byte[].class : Boolean.class;
            default -> super.javaType(jdbcType, typeName, size);
        };
    }

    @Override
    boolean isText(int jdbcType, String typeName) {
        return TEXT.matcher(typeName).matches();
    }

    @Override
    public OtherValues otherValues(Class<?> javaType, String typeName) {
        if (javaType == LocalDate.class || javaType == LocalDateTime.class) {
            return isTimestamp(typeName) ? OtherValues.INSTANTS : OtherValues.ZERO_DATES;
        }
        return javaType == Boolean.class ? OtherValues.SMALL_NUMBERS : OtherValues.NONE;
    }

    @Override
    public Optional<ExactRead> exactRead(Sql sql, String column, Class<?> javaType, String typeName, Class<?> wanted) {
        if (isTimestamp(typeName)) {
            return Optional.of(
                    INSTANTS.contains(wanted) ? MariaDbTimes.instants(column) : MariaDbTimes.localTimes(sql, column));
        }
        if (javaType == LocalDate.class || javaType == LocalDateTime.class) {
            return Optional.of(MariaDbTimes.dates(javaType));
        }
        // The server sends six digits of a float.
        return javaType == Float.class
                ? Optional.of(new ExactRead("cast(" + column + " as double)", javaType, (row, at) -> {
                    double value = row.getDouble(at);
                    return row.wasNull() ? null : (float) value;
                }))
                : Optional.empty();
    }

    static boolean isTimestamp(String typeName) {
        return typeName.equalsIgnoreCase("timestamp");
    }

    @Override
    public boolean hasNumbersForBooleans() {
        return true;
    }
}
