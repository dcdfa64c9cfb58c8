package io.clusterboost.writers.internal.values;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Writes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Hands values to drivers, which differ in what they take. */
public final class DriverValues {

    private DriverValues() {}

    /** Binds a value to a column of this type, which is {@link Types#NULL} where it is not known. */
    public static void bind(
            Dialect dialect,
            Writes writes,
            PreparedStatement statement,
            int place,
            @Nullable Object value,
            int jdbcType)
            throws SQLException {
        if (value instanceof Object[] && dialect.types().hasArrayLiterals()) {
            writes.bind(statement, place, ArrayLiteral.of(value), Types.ARRAY);
        } else {
            writes.bind(statement, place, value, jdbcType);
        }
    }

    /** Where no column's type is known, turns a value that not every driver takes into one that it does. */
    @SuppressWarnings("JavaUtilDate")
    public // Users' classes have this type.
    static Object of(Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof Instant instant) {
            return instant.atOffset(ZoneOffset.UTC);
        }
        if (value instanceof ZonedDateTime time) {
            return time.toOffsetDateTime();
        }
        if (value instanceof BigInteger integer) {
            return new BigDecimal(integer);
        }
        if (value instanceof CharSequence || value instanceof Character) {
            return value.toString();
        }
        if (value.getClass() == Date.class) {
            return new Timestamp(((Date) value).getTime());
        }
        return value instanceof Collection<?> elements
                ? elements.stream().map(each -> each == null ? null : of(each)).toArray()
                : value;
    }
}
