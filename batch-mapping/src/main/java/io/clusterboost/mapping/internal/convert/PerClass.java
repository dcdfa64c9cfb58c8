package io.clusterboost.mapping.internal.convert;

import java.util.Map;
import java.util.function.Function;
import org.springframework.util.ConcurrentReferenceHashMap;

/**
 * Keeps what was worked out about a class. The JVM compiles each method handle by itself, so a job that got new ones
 * would read and write its first rows in the interpreter, however warm the process is. Thread-safe.
 */
public final class PerClass<V> {

    /** A {@link ClassValue} would hang our objects on JDK classes, and so keep our class loader for ever. */
    private final Map<Class<?>, V> known = new ConcurrentReferenceHashMap<>();

    private final Function<Class<?>, V> work;

    public PerClass(Function<Class<?>, V> work) {
        this.work = work;
    }

    public V get(Class<?> type) {
        V value = known.get(type);
        if (value == null) {
            value = work.apply(type);
            known.put(type, value);
        }
        return value;
    }
}
