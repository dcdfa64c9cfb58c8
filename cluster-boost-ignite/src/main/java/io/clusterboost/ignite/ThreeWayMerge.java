package io.clusterboost.ignite;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.fory.reflect.ObjectInstantiators;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Applies to a value the change that an earlier release made to its own view of it. What that release left alone keeps
 * the fields that it could not see. A changed element of a list, and any of a changed set, has no identity to go by and counts as new. The
 * three values are used up.
 */
final class ThreeWayMerge {

    private final Function<@Nullable Object, byte[]> encoder;
    private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

    ThreeWayMerge(Function<@Nullable Object, byte[]> encoder) {
        this.encoder = encoder;
    }

    @Nullable
    Object merge(@Nullable Object original, @Nullable Object seen, @Nullable Object changed) {
        if (contentOf(seen).equals(contentOf(changed))) {
            return original;
        }
        if (original == null || seen == null || changed == null || !visited.add(changed)) {
            return changed;
        }
        if (changed instanceof Map<?, ?> now && seen instanceof Map<?, ?> then && original instanceof Map<?, ?> full) {
            return mergeValues(full, then, now);
        }
        if (changed instanceof Collection<?> now
                && seen instanceof Collection<?> then
                && original instanceof Collection<?> full) {
            return mergeElements(full, then, now);
        }
        if (changed instanceof Optional<?> now
                && seen instanceof Optional<?> then
                && original instanceof Optional<?> full) {
            return Optional.ofNullable(merge(full.orElse(null), then.orElse(null), now.orElse(null)));
        }
        Class<?> type = changed.getClass();
        if (type != seen.getClass()
                || type != original.getClass()
                || type.getModule().isNamed()
                || changed instanceof Enum) {
            return changed;
        }
        return type.isRecord() ? mergeRecord(original, seen, changed) : mergeFields(original, seen, changed);
    }

    private Object mergeRecord(Object original, Object seen, Object changed) {
        Class<?> type = changed.getClass();
        return ObjectInstantiators.getObjectInstantiator(type)
                .newInstanceWithArguments(Stream.of(type.getRecordComponents())
                        .map(component -> Objects.requireNonNull(ReflectionUtils.findField(type, component.getName())))
                        .map(field -> mergeField(field, original, seen, changed))
                        .toArray());
    }

    private Object mergeFields(Object original, Object seen, Object changed) {
        ReflectionUtils.doWithFields(
                changed.getClass(),
                field -> ReflectionUtils.setField(field, changed, mergeField(field, original, seen, changed)),
                field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible());
        return changed;
    }

    private @Nullable Object mergeField(Field field, Object original, Object seen, Object changed) {
        ReflectionUtils.makeAccessible(field);
        Object now = ReflectionUtils.getField(field, changed);
        Object merged = merge(ReflectionUtils.getField(field, original), ReflectionUtils.getField(field, seen), now);
        return ClassUtils.isAssignableValue(field.getType(), merged) ? merged : now;
    }

    @SuppressWarnings("unchecked") // Each value is replaced by one of its own class.
    private Object mergeValues(Map<?, ?> original, Map<?, ?> seen, Map<?, ?> changed) {
        Map<Object, @Nullable Object> merged = new LinkedHashMap<>();
        changed.forEach((key, value) -> merged.put(key, merge(original.get(key), seen.get(key), value)));
        try {
            ((Map<Object, @Nullable Object>) changed).putAll(merged);
            return changed;
        } catch (UnsupportedOperationException immutable) {
            return Collections.unmodifiableMap(merged);
        }
    }

    @SuppressWarnings("unchecked") // Each element is replaced by one of its own class.
    private Object mergeElements(Collection<?> original, Collection<?> seen, Collection<?> changed) {
        // A set has no order to pair its elements by.
        if (!(changed instanceof List && seen instanceof List && original instanceof List)
                || original.size() != seen.size()) {
            return changed;
        }
        Map<ByteBuffer, Queue<Object>> originals = new HashMap<>();
        Iterator<?> full = original.iterator();
        for (Object element : seen) {
            Queue<Object> alike = originals.computeIfAbsent(contentOf(element), unused -> new ArrayDeque<>());
            Optional.ofNullable(full.next()).ifPresent(alike::add);
        }
        List<@Nullable Object> merged = new ArrayList<>();
        for (Object element : changed) {
            Queue<Object> alike = originals.get(contentOf(element));
            merged.add(alike == null || alike.isEmpty() ? element : alike.remove());
        }
        try {
            changed.clear();
            ((Collection<@Nullable Object>) changed).addAll(merged);
            return changed;
        } catch (UnsupportedOperationException immutable) {
            return Collections.unmodifiableList(merged);
        }
    }

    /** A plain class need not have an {@code equals}. */
    private ByteBuffer contentOf(@Nullable Object value) {
        return ByteBuffer.wrap(encoder.apply(value));
    }
}
