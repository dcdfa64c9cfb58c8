package io.clusterboost.mapping.internal.convert;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;

/** Hands values to drivers, which differ in what they take. */
public final class DriverValues {

    private DriverValues() {}

    /** Where no column's type is known, turns a value that not every driver takes into one that it does. */
    @SuppressWarnings("JavaUtilDate") // Users' classes have this type.
    public static Object of(Object value) {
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
