package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.dialect.KeyJoins;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.readers.internal.values.Zones;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Turns the keys that a user gives into values of the columns' types. Thread-safe. */
final class LookupKeys {

    /** Beyond the digits of any database, and costly to spell out. */
    private static final int MOST_PLACES = 20_000;

    private final List<KeyJoins.Match> columns;
    private final KeyJoins joins;
    private final @Nullable ZoneId zone;
    private final Map<Class<?>, List<Getter>> components = new ConcurrentHashMap<>();

    LookupKeys(List<KeyJoins.Match> columns, KeyJoins joins, @Nullable ZoneId zone) {
        this.columns = columns;
        this.joins = joins;
        this.zone = zone;
    }

    /** Null if no row can match, as for a key that holds a null. */
    @Nullable
    List<Object> valuesOf(@Nullable Object key) {
        if (key == null) {
            return null;
        }
        List<? extends @Nullable Object> parts = partsOf(key);
        Assert.isTrue(
                parts.size() == columns.size(),
                () ->
                        ("A key for lookUp has %d values, and is matched with the columns %s. Give a List or a record with"
                                        + " one value for each, or name other columns in the source's key(...).")
                                .formatted(
                                        parts.size(),
                                        columns.stream()
                                                .map(KeyJoins.Match::quoted)
                                                .toList()));
        List<Object> values = new ArrayList<>(parts.size());
        for (Object part : parts) {
            Object value = part == null
                    ? null
                    : converted(part, columns.get(values.size()).type());
            if (value == null || !joins.mayMatch(value)) {
                return null;
            }
            values.add(value);
        }
        return values;
    }

    private List<? extends @Nullable Object> partsOf(Object key) {
        if (key instanceof Record) {
            return components.computeIfAbsent(key.getClass(), Getters::of).stream()
                    .filter(getter -> !getter.computed())
                    .<@Nullable Object>map(getter -> getter.from(key))
                    .toList();
        }
        return key instanceof List<?> several ? several : List.of(key);
    }

    private @Nullable Object converted(Object part, Class<?> type) {
        if (type == Long.class && (part instanceof Long || part instanceof Integer)) {
            return ((Number) part).longValue();
        }
        boolean exactNumber = type == Long.class || type == BigDecimal.class;
        Object value = conversion(part.getClass(), exactNumber ? BigDecimal.class : type)
                .apply(part);
        if (!(value instanceof BigDecimal number)) {
            return value;
        }
        if (Math.abs((long) number.scale()) > MOST_PLACES) {
            return null;
        }
        if (type == BigDecimal.class) {
            return number;
        }
        long whole = number.longValue();
        return number.compareTo(BigDecimal.valueOf(whole)) == 0 ? whole : null;
    }

    /** A type that can never fit is the program's mistake, and no bad row. */
    private Conversion conversion(Class<?> from, Class<?> to) {
        try {
            return Zones.between(from, to, zone);
        } catch (BadDataException misfit) {
            throw new IllegalArgumentException("A key for lookUp does not fit its column. " + misfit.getMessage());
        }
    }
}
