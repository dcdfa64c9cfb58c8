package io.clusterboost.jdbc.internal.mariadb;

import io.clusterboost.jdbc.internal.columns.ExactRead;
import io.clusterboost.jdbc.internal.columns.KeyFit;
import io.clusterboost.jdbc.internal.columns.LostText;
import io.clusterboost.jdbc.internal.columns.OtherValues;
import io.clusterboost.jdbc.internal.dialect.ColumnTypes;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types of MariaDB and MySQL. */
class MariaDbTypes extends ColumnTypes {

    /** A driver calls a type that it does not know a text too, so only the name tells. */
    private static final Pattern TEXT =
            Pattern.compile("((var)?char|(tiny|medium|long)?text|enum|set|json|time|inet[46]|null)\\b.*");

    private static final Set<Class<?>> INSTANTS = Set.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class);

    /** In the others, some codes have no character in Unicode, or share one. */
    private static final Pattern WHOLE_CHARSETS = Pattern.compile("utf.*|ucs2|latin1|binary|");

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
    public boolean isText(int jdbcType, String typeName) {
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
        if (javaType == String.class) {
            return Optional.of(new ExactRead(null, javaType, MariaDbTypes::text));
        }
        // The server sends six digits of a float.
        return javaType == Float.class
                ? Optional.of(new ExactRead("cast(" + column + " as double)", javaType, (row, at) -> {
                    double value = row.getDouble(at);
                    return row.wasNull() ? null : (float) value;
                }))
                : Optional.empty();
    }

    @Override
    public Optional<String> charsetOf(String column, String typeName) {
        return typeName.equalsIgnoreCase("json") ? Optional.empty() : Optional.of("charset(max(" + column + "))");
    }

    @Override
    public Optional<LostText> lostAsText(String column, String typeName, String charset, boolean sentBack) {
        if (WHOLE_CHARSETS.matcher(charset).matches()) {
            return Optional.empty();
        }
        String condition = sentBack
                ? "hex(convert(%2$s using %3$s)) <> hex(concat(%1$s))"
                : "char_length(replace(%2$s, char(63 using ascii), ''))"
                        + " <> char_length(replace(%1$s, char(63 using ascii), ''))";
        return Optional.of(lost(
                column,
                condition.formatted(column, unicode(column), charset),
                "a character of " + charset + " that Unicode " + (sentBack ? "does not tell from another" : "lacks")));
    }

    static LostText lost(String column, String condition, String description) {
        String marked = "concat(if(%s, '!', '='), %s)".formatted(condition, unicode(column));
        return new LostText(
                new KeyFit.Values(condition, description), new ExactRead(marked, String.class, (row, at) -> {
                    String text = row.getString(at);
                    if (text != null && text.charAt(0) == '!') {
                        throw new SQLDataException(
                                "it holds %s. To take it as text all the same, read a query or a view that selects %s."
                                        .formatted(description, unicode(column)),
                                "22000");
                    }
                    return text == null ? null : text.substring(1);
                }));
    }

    /**
     * A driver puts a replacement character for what it cannot decode. Connector/J lacks a few characters of some
     * character sets, and the server lets half of a surrogate pair into UTF-8.
     */
    static @Nullable Object text(ResultSet row, int at) throws SQLException {
        String text = row.getString(at);
        if (text != null
                && text.indexOf('\uFFFD') >= 0
                && !Arrays.equals(row.getBytes(at), text.getBytes(StandardCharsets.UTF_8))) {
            throw new SQLDataException(
                    "the driver cannot decode one of its characters. With MySQL's driver, add characterSetResults=UTF-8"
                            + " to the URL. Otherwise it is no character of Unicode, so mend the value.",
                    "22021");
        }
        return text;
    }

    static String unicode(String column) {
        return "convert(" + column + " using utf8mb4)";
    }

    static boolean isTimestamp(String typeName) {
        return typeName.equalsIgnoreCase("timestamp");
    }

    @Override
    public boolean hasNumbersForBooleans() {
        return true;
    }
}
