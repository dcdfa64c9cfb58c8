package io.clusterboost.jdbc.internal.postgres;

import io.clusterboost.jdbc.internal.columns.ExactRead;
import io.clusterboost.jdbc.internal.columns.OtherValues;
import io.clusterboost.jdbc.internal.dialect.ColumnTypes;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.sql.Types;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** PostgreSQL's types. Each has a text form that the server reads back as the same value. */
final class PostgresTypes extends ColumnTypes {

    private static final Pattern MADE_OF_FLOATS =
            Pattern.compile("_?(float[48]|point|line|lseg|box|path|polygon|circle)");

    @Override
    public Class<?> javaType(int jdbcType, String typeName, int size) {
        // A user's enum may have any name.
        return switch (jdbcType == Types.VARCHAR ? "" : typeName) {
            case "uuid" -> UUID.class;
            case "timestamptz" -> OffsetDateTime.class;
            case "timetz" -> OffsetTime.class;
            case "money", "bit" -> String.class;
            default -> jdbcType == Types.ARRAY ? String.class : super.javaType(jdbcType, typeName, size);
        };
    }

    @Override
    public boolean isText(int jdbcType, String typeName) {
        return true;
    }

    @Override
    public OtherValues otherValues(Class<?> javaType, String typeName) {
        if (javaType == OffsetTime.class) {
            return OtherValues.END_OF_DAY_WITH_OFFSET;
        }
        return javaType == LocalTime.class ? OtherValues.END_OF_DAY : OtherValues.NONE;
    }

    /** The driver gives the day's last nanosecond for 24:00, and drops its offset. */
    @Override
    public Optional<ExactRead> exactRead(Sql sql, String column, Class<?> javaType, String typeName, Class<?> wanted) {
        if (MADE_OF_FLOATS.matcher(typeName).matches()
                && sql.first("show extra_float_digits", row -> row.getInt(1)).orElseThrow() < 1) {
            throw new IllegalStateException("The session would round the values of the column " + column
                    + ". Set extra_float_digits to 1, which is PostgreSQL's default.");
        }
        if (javaType == LocalTime.class) {
            return Optional.of(new ExactRead(null, javaType, (row, at) -> {
                LocalTime time = row.getObject(at, LocalTime.class);
                return LocalTime.MAX.equals(time) ? "24:00:00" : time;
            }));
        }
        if (javaType == OffsetTime.class) {
            return Optional.of(new ExactRead(null, javaType, (row, at) -> {
                String text = row.getString(at);
                return text == null || text.startsWith("24:") ? text : row.getObject(at, OffsetTime.class);
            }));
        }
        return super.exactRead(sql, column, javaType, typeName, wanted);
    }

    @Override
    public boolean hasArrayLiterals() {
        return true;
    }

    @Override
    public boolean hasInfiniteDecimals() {
        return true;
    }

    /** The server's text for a date or timestamp BC. The driver would send the earliest ones as -infinity. */
    static Optional<String> beforeChrist(Object value) {
        int year =
                value instanceof Temporal time && time.isSupported(ChronoField.YEAR) ? time.get(ChronoField.YEAR) : 1;
        if (year > 0 || year == Year.MIN_VALUE) {
            return Optional.empty();
        }
        String digits = String.format(Locale.ROOT, "%04d", 1 - year);
        return Optional.of(value.toString().replaceFirst("^-?\\d+", digits).replace('T', ' ') + " BC");
    }
}
