package io.clusterboost.ignite.internal.keys;

import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** How the values of one type within a key are written and read. */
interface KeyShape {

    /** A null is this word alone; any other value starts with another sign. */
    String NULL = "-";

    void write(@Nullable Object value, StringBuilder text);

    @Nullable
    Object read(Iterator<String> words);

    /** A few values, no two of them equal, that a careless {@code equals} might confuse. */
    List<Object> samples();

    /** Throws an {@link IllegalArgumentException} that says why, if the type is unfit for a key. */
    static KeyShape of(ResolvableType type, Set<Class<?>> enclosing) {
        return ScalarShape.of(ClassUtils.resolvePrimitiveIfNecessary(type.toClass()))
                .orElseGet(() -> CompositeShape.of(type, enclosing));
    }
}
