package io.clusterboost.jdbc.internal.dialect;

import io.clusterboost.jdbc.internal.columns.ExactRead;
import io.clusterboost.jdbc.internal.columns.LostText;
import io.clusterboost.jdbc.internal.columns.OtherValues;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the Java type that holds a column's values without loss, whatever the JVM's time zone. */
public class ColumnTypes {

    private static final Set<Integer> TEXTS = Set.of(
            Types.CHAR,
            Types.VARCHAR,
            Types.LONGVARCHAR,
            Types.CLOB,
            Types.NCHAR,
            Types.NVARCHAR,
            Types.LONGNVARCHAR,
            Types.NCLOB,
            Types.SQLXML,
            Types.ROWID,
            Types.NULL);

    protected ColumnTypes() {}

    /**
     * A {@link #isKnown known} type with no counterpart in Java, such as JSON, an enum or a PostgreSQL array, is a {@code String} in the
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

    /** Whether the values can be read without loss. A driver gives text for any type, which may be garbage. */
    public final boolean isKnown(int jdbcType, String typeName) {
        return javaType(jdbcType, typeName, 0) != String.class || isText(jdbcType, lower(typeName));
    }

    /** Whether the driver's text for this type says all, and is read back as the same value. */
    public boolean isText(int jdbcType, String typeName) {
        return TEXTS.contains(jdbcType);
    }

    public OtherValues otherValues(Class<?> javaType, String typeName) {
        return OtherValues.NONE;
    }

    public final OtherValues otherValues(TableColumn column) {
        return otherValues(column.javaType(), column.typeName());
    }

    /** Empty where the driver's getter for the Java type loses nothing. The column's name comes quoted. */
    public Optional<ExactRead> exactRead(Sql sql, String column, Class<?> javaType, String typeName, Class<?> wanted) {
        // The driver's array holds java.sql times, which pass through the JVM's zone and an old calendar.
        return javaType == Object[].class && lower(typeName).matches("_?(date|time(stamp)?(tz)?)\\b.*")
                ? Optional.of(new ExactRead(null, javaType, this::times))
                : Optional.empty();
    }

    private @Nullable Object times(ResultSet row, int at) throws SQLException {
        Array array = row.getArray(at);
        if (array == null) {
            return null;
        }
        List<@Nullable Object> values = new ArrayList<>();
        try (ResultSet elements = array.getResultSet()) {
            int jdbcType = elements.getMetaData().getColumnType(2);
            Class<?> type = javaType(jdbcType, elements.getMetaData().getColumnTypeName(2), 0);
            while (elements.next()) {
                values.add(jdbcType == Types.ARRAY ? times(elements, 2) : elements.getObject(2, type));
            }
        }
        return values.toArray();
    }

    /** An aggregate that names a text column's character set, where some of them do not map one to one to Unicode. */
    public Optional<String> charsetOf(String column, String typeName) {
        return Optional.empty();
    }

    /**
     * The values of a text column that a {@code String} does not hold whole.
     *
     * @param charset what {@link #charsetOf} gave, or empty
     * @param sentBack whether the server must also make the same stored value of that string again
     */
    public Optional<LostText> lostAsText(String column, String typeName, String charset, boolean sentBack) {
        return Optional.empty();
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

    protected static String lower(String typeName) {
        return typeName.toLowerCase(Locale.ROOT);
    }
}
