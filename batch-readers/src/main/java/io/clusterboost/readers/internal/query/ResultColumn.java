package io.clusterboost.readers.internal.query;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.DateText;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or a query, and how to get its value with nothing lost.
 *
 * @param type what {@link #read} gives
 * @param nullable false only where the catalog rules nulls out
 */
public record ResultColumn(String name, Class<?> type, int jdbcType, String typeName, int size, boolean nullable) {

    private static final int LONGEST_BOUNDED = 255;

    static ResultColumn of(TableColumn column) {
        return new ResultColumn(
                column.name(),
                column.javaType(),
                column.jdbcType(),
                column.typeName(),
                column.size(),
                column.nullable());
    }

    static List<ResultColumn> allOf(Dialect dialect, ResultSetMetaData result) throws SQLException {
        List<ResultColumn> columns = new ArrayList<>();
        for (int at = 1; at <= result.getColumnCount(); at++) {
            int jdbcType = result.getColumnType(at);
            String typeName = result.getColumnTypeName(at);
            int size = result.getPrecision(at);
            Class<?> type = dialect.types().javaType(jdbcType, typeName, size);
            columns.add(new ResultColumn(result.getColumnLabel(at), type, jdbcType, typeName, size, true));
        }
        return columns;
    }

    /** This column as it is best read for a value of the wanted type. */
    public ResultColumn readFor(Dialect dialect, Class<?> wanted) {
        if (jdbcType == Types.ARRAY && wanted != String.class) {
            return as(Object[].class);
        }

        return type == Boolean.class && dialect.types().hasNumbersForBooleans() ? as(Integer.class) : this;
    }

    private ResultColumn as(Class<?> other) {
        return new ResultColumn(name, other, jdbcType, typeName, size, nullable);
    }

    /** Whether one value could be far larger than those before it. */
    public boolean unbounded() {
        boolean varying = type == String.class || type == Object.class || type.isArray();
        return varying && (size <= 0 || size > LONGEST_BOUNDED || jdbcType == Types.ARRAY);
    }

    /** A chain of tests and not a lambda for each type, so that the compiler inlines the driver's getters. */
    public @Nullable Object read(ResultSet row, int at) throws SQLException {
        if (type == String.class) {
            return row.getString(at);
        }
        if (type == Long.class) {
            long value = row.getLong(at);
            return value == 0 && row.wasNull() ? null : value;
        }
        if (type == Integer.class) {
            int value = row.getInt(at);
            return value == 0 && row.wasNull() ? null : value;
        }
        if (type == BigDecimal.class) {
            return row.getBigDecimal(at);
        }
        if (type == Double.class) {
            double value = row.getDouble(at);
            return row.wasNull() ? null : value;
        }
        if (type == Boolean.class) {
            boolean value = row.getBoolean(at);
            return row.wasNull() ? null : value;
        }
        return readOther(row, at);
    }

    private @Nullable Object readOther(ResultSet row, int at) throws SQLException {
        if (type == byte[].class) {
            return row.getBytes(at);
        }
        if (type == Float.class) {
            float value = row.getFloat(at);
            return row.wasNull() ? null : value;
        }
        if (type == UUID.class) {
            Object value = row.getObject(at);
            return value == null || value instanceof UUID ? value : UUID.fromString(row.getString(at));
        }
        if (jdbcType == Types.ARRAY) {
            Array array = row.getArray(at);
            return array == null ? null : array.getArray();
        }
        try {
            return row.getObject(at, type);
        } catch (DateTimeException unparsed) {
            // PostgreSQL's driver counts the leap years BC as it does those after.
            String iso = DateText.iso(row.getString(at), Convention.OPEN);
            if (iso == null) {
                throw new BadValueException(row.getString(at), "is not a date");
            }
            Object time = Conversions.between(String.class, type).apply(iso);
            return time instanceof OffsetDateTime instant ? instant.withOffsetSameInstant(ZoneOffset.UTC) : time;
        }
    }
}
