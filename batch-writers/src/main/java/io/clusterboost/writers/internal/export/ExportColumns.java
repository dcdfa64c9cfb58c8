package io.clusterboost.writers.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.convert.DriverValues;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.writers.internal.values.ArrayLiteral;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ObjectUtils;

/** Takes the values of some columns out of items, for a file of any format. Thread-safe. */
final class ExportColumns {

    /** What the readers make of PostgreSQL's infinite dates. */
    private static final Map<Object, String> INFINITE = Map.of(
            LocalDate.MAX,
            "infinity",
            LocalDateTime.MAX,
            "infinity",
            OffsetDateTime.MAX,
            "infinity",
            LocalDate.MIN,
            "-infinity",
            LocalDateTime.MIN,
            "-infinity",
            OffsetDateTime.MIN,
            "-infinity");

    private static final Conversion TO_TEXT = Conversions.between(Object.class, String.class);

    private final List<String> names;
    private final Getter[] getters;

    /** With no names, a record's columns are its components and a bean's its properties. */
    ExportColumns(Class<?> type, List<String> chosen, String file) {
        List<Getter> all = gettersOf(type, chosen);
        List<String> known = all.stream().map(Getter::name).toList();
        this.names = chosen.isEmpty() ? known : chosen;
        if (names.isEmpty()) {
            throw new BadDataException("Name the columns of " + file + " with columns(...).");
        }
        this.getters = names.stream()
                .map(name -> {
                    int index = ColumnNames.indexOf(name, known);
                    if (index < 0) {
                        throw missing(name, known);
                    }
                    return all.get(index);
                })
                .toArray(Getter[]::new);
    }

    private static List<Getter> gettersOf(Class<?> type, List<String> chosen) {
        if (BeanUtils.isSimpleValueType(type)) {
            return List.of(new Getter(chosen.size() == 1 ? chosen.get(0) : "value", false, item -> item));
        }
        return Map.class.isAssignableFrom(type) ? Getters.ofKeys(chosen) : Getters.of(type);
    }

    List<String> names() {
        return names;
    }

    @Nullable
    Object value(Object item, int column) {
        Object value = getters[column].from(item);
        if (value == null && item instanceof Map<?, ?> map && !map.containsKey(getters[column].name())) {
            throw missing(getters[column].name(), map.keySet());
        }
        return value;
    }

    Class<?> type(Object item, int column) {
        String name = getters[column].name();
        return item instanceof RowMap row ? row.typeOf(name) : BeanUtils.findPropertyType(name, item.getClass());
    }

    /** A value as the readers take it back. */
    static String text(Object value) {
        if (value instanceof String plain) {
            return plain;
        }
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        if (value.getClass().isArray() || value instanceof Collection<?>) {
            return ArrayLiteral.of(ObjectUtils.toObjectArray(DriverValues.of(value)));
        }
        String text = (String) TO_TEXT.apply(value);
        return value instanceof TemporalAccessor ? INFINITE.getOrDefault(value, text) : text;
    }

    /** Null if the charset has every character. */
    static @Nullable CharsetEncoder limitedEncoder(Charset charset) {
        return charset.contains(UTF_8) ? null : charset.newEncoder();
    }

    static void requireEncodable(String text, @Nullable CharsetEncoder limited) {
        if (limited != null && !limited.canEncode(text)) {
            throw new BadValueException(text, "has a character that " + limited.charset() + " lacks");
        }
    }

    private static BadDataException missing(String name, Collection<?> known) {
        return new BadDataException("The items have no " + name + " to export, only " + known + ".");
    }
}
