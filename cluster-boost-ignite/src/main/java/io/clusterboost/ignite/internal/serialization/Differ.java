package io.clusterboost.ignite.internal.serialization;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Finds the {@link Patch} between two values without cycles. They are compared in encoded form, as a plain class need
 * not have an {@code equals}. What has no identity to go by is replaced whole: a changed set, or element of a list.
 */
record Differ(Codec codec) {

    /** The name of an {@link Optional}'s one field. */
    static final String CONTENT = "value";

    Patch between(@Nullable Object before, @Nullable Object after) {
        byte[] encoded = codec.encode(after);
        if (Arrays.equals(codec.encode(before), encoded)) {
            return new Patch.None();
        }
        Patch inParts = before == null || after == null ? null : inParts(before, after);
        return inParts != null ? inParts : new Patch.Value(encoded, new Patch.None());
    }

    private @Nullable Patch inParts(Object before, Object after) {
        if (before instanceof Map<?, ?> then && after instanceof Map<?, ?> now) {
            return ValueReflection.isOfJdk(then) && ValueReflection.isOfJdk(now) ? ofEntries(then, now) : null;
        }
        boolean sameClass = before.getClass() == after.getClass();
        List<?> earlier = ValueReflection.elementsOf(before);
        List<?> later = ValueReflection.elementsOf(after);
        if (earlier != null && later != null && (sameClass || (before instanceof List && after instanceof List))) {
            return new Patch.Elements(after instanceof List ? emptied(after) : null, ofElements(earlier, later));
        }
        if (before instanceof Optional<?> then && after instanceof Optional<?> now) {
            return new Patch.Fields(Map.of(CONTENT, between(then.orElse(null), now.orElse(null))));
        }
        return sameClass && ValueReflection.isStructure(after) ? ofFields(before, after) : null;
    }

    private Patch ofFields(Object before, Object after) {
        Map<String, Patch> changes = new HashMap<>();
        ValueReflection.fieldsOf(after.getClass())
                .forEach((name, field) -> changes.put(
                        name,
                        between(ReflectionUtils.getField(field, before), ReflectionUtils.getField(field, after))));
        changes.values().removeIf(Patch.None.class::isInstance);
        return new Patch.Fields(changes);
    }

    /** A key of the application's own class might not be equal to itself in another release. */
    private @Nullable Patch ofEntries(Map<?, ?> before, Map<?, ?> after) {
        byte[] empty = emptied(after);
        if ((empty == null && after instanceof SortedMap)
                || !after.keySet().stream()
                        .allMatch(key ->
                                key instanceof Enum || (key instanceof Comparable && ValueReflection.isOfJdk(key)))) {
            return null;
        }
        Map<?, ?> known = new HashMap<>(before);
        List<Patch.Entry> entries = new ArrayList<>();
        after.forEach((key, value) -> entries.add(new Patch.Entry(codec.encode(key), between(known.get(key), value))));
        return new Patch.Entries(empty, entries);
    }

    private List<Patch> ofElements(List<?> before, List<?> after) {
        Map<ByteBuffer, Queue<Integer>> indexes = new HashMap<>();
        int index = 0;
        for (Object element : before) {
            indexes.computeIfAbsent(ByteBuffer.wrap(codec.encode(element)), unused -> new ArrayDeque<>())
                    .add(index++);
        }
        List<Patch> elements = new ArrayList<>();
        for (Object element : after) {
            byte[] encoded = codec.encode(element);
            Integer kept = indexes.getOrDefault(ByteBuffer.wrap(encoded), new ArrayDeque<>())
                    .poll();
            elements.add(kept != null ? new Patch.Kept(kept) : new Patch.Value(encoded, new Patch.None()));
        }
        return elements;
    }

    /** An empty one of its kind, or null if it cannot be modified. */
    private byte @Nullable [] emptied(Object container) {
        Object copy = codec.decode(codec.encode(container));
        try {
            if (copy instanceof Map<?, ?> map) {
                map.clear();
            } else {
                ((Collection<?>) copy).clear();
            }
            return codec.encode(copy);
        } catch (UnsupportedOperationException unmodifiable) {
            return null;
        }
    }
}
