package io.clusterboost.ignite.internal.serialization;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.fory.reflect.ObjectInstantiator;
import org.apache.fory.reflect.ObjectInstantiators;
import org.apache.fory.resolver.SharedRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.ReflectionUtils;

/** Builds a record from what an earlier release wrote. A new component is null, or empty if the record rejects null. */
final class GrownRecord<T> extends ObjectInstantiator<T> {

    /** The constructor accepts neither. */
    static final class Rejected extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Rejected(Class<?> type, RuntimeException refusal) {
            super(
                    "The constructor of %s rejects it with %s. If a component is new, have the constructor replace its null or zero by a default."
                            .formatted(type.getName(), NestedExceptionUtils.getMostSpecificCause(refusal)));
        }
    }

    private static final List<Object> EMPTIES = List.of(
            "",
            List.of(),
            Set.of(),
            Map.of(),
            Optional.empty(),
            false,
            0,
            0L,
            0.0,
            BigDecimal.ZERO,
            BigInteger.ZERO,
            Duration.ZERO);

    private final ObjectInstantiator<T> canonical;

    private GrownRecord(Class<T> type) {
        super(type);
        canonical = ObjectInstantiators.createObjectInstantiator(type);
    }

    /** Fory has no setting for how it builds records, so this goes into the cache where it looks that up. */
    static SharedRegistry registry() {
        SharedRegistry registry = new SharedRegistry();
        Field cache =
                Objects.requireNonNull(ReflectionUtils.findField(SharedRegistry.class, "objectInstantiatorCache"));
        ReflectionUtils.makeAccessible(cache);
        ReflectionUtils.setField(cache, registry, new ConcurrentHashMap<Class<?>, Object>() {
            private static final long serialVersionUID = 1L;

            @Override
            public Object computeIfAbsent(Class<?> type, Function<? super Class<?>, ?> usual) {
                return super.computeIfAbsent(
                        type, each -> each.isRecord() ? new GrownRecord<>(each) : usual.apply(each));
            }
        });
        return registry;
    }

    @Override
    public T newInstance() {
        return canonical.newInstance();
    }

    @Override
    public T newInstanceWithArguments(@Nullable Object... given) {
        RecordComponent[] components = type.getRecordComponents();
        @Nullable Object[] arguments = given.clone();
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = given[i] != null ? given[i] : emptyOf(components[i].getType());
        }
        try {
            return canonical.newInstanceWithArguments(given);
        } catch (RuntimeException refusal) {
            T record = attempt(arguments).orElseThrow(() -> new Rejected(type, refusal));
            // A null that the record accepts may be what was written, and stays.
            for (int i = 0; i < arguments.length; i++) {
                Object empty = arguments[i];
                arguments[i] = given[i];
                Optional<T> closer = attempt(arguments);
                record = closer.orElse(record);
                arguments[i] = closer.isPresent() ? given[i] : empty;
            }
            return record;
        }
    }

    private Optional<T> attempt(@Nullable Object[] arguments) {
        try {
            return Optional.of(canonical.newInstanceWithArguments(arguments));
        } catch (RuntimeException refusal) {
            return Optional.empty();
        }
    }

    private static @Nullable Object emptyOf(Class<?> type) {
        return type.isArray()
                ? Array.newInstance(type.getComponentType(), 0)
                : EMPTIES.stream().filter(type::isInstance).findFirst().orElse(null);
    }
}
