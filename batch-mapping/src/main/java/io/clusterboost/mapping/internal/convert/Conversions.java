package io.clusterboost.mapping.internal.convert;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ObjectUtils;

/**
 * Conversions that keep the value or refuse it: none rounds, truncates or assumes a time zone.
 */
public final class Conversions {

    /** What {@link #between} gives where there is nothing to do, so that a caller can skip the call. */
    public static final Conversion NONE = value -> value;

    private Conversions() {}

    /**
     * Chooses a conversion, once per column. A primitive type stands for its wrapper. From {@code Object} or another
     * abstract type, each value's own class decides.
     *
     * @throws BadDataException if no value of the one type fits the other
     */
    public static Conversion between(Class<?> from, Class<?> to) {
        return find(from, to)
                .orElseThrow(() -> new BadDataException(
                        "A " + from.getSimpleName() + " cannot become a " + to.getSimpleName() + why(from, to)));
    }

    /** As {@link #between}, but empty where there is none. */
    public static Optional<Conversion> find(Class<?> from, Class<?> to) {
        Class<?> source = ClassUtils.resolvePrimitiveIfNecessary(from);
        Class<?> target = ClassUtils.resolvePrimitiveIfNecessary(to);
        if (target.isAssignableFrom(source)) {
            return Optional.of(NONE);
        }
        Conversion known = known(source, target);
        boolean open = source == Object.class || (Modifier.isAbstract(source.getModifiers()) && !source.isArray());
        return Optional.ofNullable(known == null && open ? byValue(target) : known);
    }

    /** As {@link #find(Class, Class)}, but also between local times and instants, in this zone. */
    public static Optional<Conversion> find(Class<?> from, Class<?> to, ZoneId zone) {
        return find(from, to).or(() -> Optional.ofNullable(Times.inZone(from, to, zone)));
    }

    private static @Nullable Conversion known(Class<?> from, Class<?> to) {
        if (to == String.class) {
            return toText(from);
        }
        if (CharSequence.class.isAssignableFrom(from) || from == Character.class || Enum.class.isAssignableFrom(from)) {
            Conversion parse = Texts.parser(to);
            return parse == null ? null : value -> parse.apply(plain(value));
        }
        if (Number.class.isAssignableFrom(from) || from == Boolean.class) {
            return Numbers.to(to);
        }
        if (from.isArray() || Collection.class.isAssignableFrom(from)) {
            return toSequence(to);
        }
        return Times.between(from, to);
    }

    private static @Nullable Conversion toText(Class<?> from) {
        List<Class<?>> spelled = List.of(
                CharSequence.class,
                Character.class,
                Enum.class,
                Number.class,
                Boolean.class,
                UUID.class,
                TemporalAccessor.class,
                TemporalAmount.class);
        if (spelled.stream().anyMatch(type -> type.isAssignableFrom(from))) {
            return Conversions::plain;
        }
        return Date.class.isAssignableFrom(from) ? value -> Times.modern(value).toString() : null;
    }

    private static String plain(Object value) {
        if (value instanceof BigDecimal decimal) {
            return Numbers.bounded(decimal).toPlainString();
        }
        return value instanceof Enum<?> constant ? constant.name() : value.toString();
    }

    private static @Nullable Conversion toSequence(Class<?> to) {
        if (to == List.class || to == Collection.class) {
            return value -> Collections.unmodifiableList(Arrays.asList(elements(value)));
        }
        if (!to.isArray() || to == byte[].class) {
            return null;
        }
        Class<?> component = to.getComponentType();
        Conversion each = between(Object.class, component);
        return value -> {
            Object[] elements = elements(value);
            Object array = Array.newInstance(component, elements.length);
            for (int index = 0; index < elements.length; index++) {
                if (elements[index] != null) {
                    Array.set(array, index, each.apply(elements[index]));
                } else if (component.isPrimitive()) {
                    throw new BadValueException(Arrays.toString(elements), "holds a null");
                }
            }
            return array;
        };
    }

    private static Object[] elements(Object value) {
        return value instanceof Collection<?> collection ? collection.toArray() : ObjectUtils.toObjectArray(value);
    }

    private static Conversion byValue(Class<?> to) {
        PerClass<Optional<Conversion>> chosen = new PerClass<>(from -> Optional.ofNullable(known(from, to)));
        return value -> to.isInstance(value)
                ? value
                : chosen.get(value.getClass())
                        .orElseThrow(() -> new BadValueException(
                                value,
                                "is a " + value.getClass().getSimpleName() + ", which cannot become a "
                                        + to.getSimpleName() + why(value.getClass(), to)))
                        .apply(value);
    }

    private static String why(Class<?> from, Class<?> to) {
        return Times.needsZone(from, to)
                ? ", because only one of them has a time zone. Set the zone of the local times."
                : "";
    }
}
