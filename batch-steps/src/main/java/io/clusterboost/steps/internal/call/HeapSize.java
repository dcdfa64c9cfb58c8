package io.clusterboost.steps.internal.call;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** Estimates the heap that an item takes, at a bounded cost: of a long collection it looks at the first few elements. */
final class HeapSize {

    private static final int OBJECT_BYTES = 24;
    private static final int FIELD_BYTES = 8;
    private static final int DEEPEST = 8;
    private static final int SAMPLED = 16;
    private static final int MOST_OBJECTS = 500;

    /** The JDK's own classes are closed, and show none. */
    private static final ClassValue<List<Field>> REFERENCES = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            ReflectionUtils.doWithFields(
                    type,
                    fields::add,
                    field -> !type.isEnum()
                            && !Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive()
                            && !field.getDeclaringClass().getName().startsWith("java.")
                            && field.trySetAccessible());
            return List.copyOf(fields);
        }
    };

    private int visited;

    private HeapSize() {}

    static long of(@Nullable Object value) {
        return new HeapSize().weigh(value, 0);
    }

    private long weigh(@Nullable Object value, int depth) {
        if (value == null) {
            return FIELD_BYTES;
        }
        visited++;
        return OBJECT_BYTES + contentOf(value, depth + 1);
    }

    private long contentOf(Object value, int depth) {
        if (value instanceof CharSequence text) {
            return 2L * text.length();
        }
        if (value instanceof ByteBuffer buffer) {
            return buffer.capacity();
        }
        if (value.getClass().isArray() && !(value instanceof Object[])) {
            return (long) Array.getLength(value) * (value instanceof byte[] ? 1 : FIELD_BYTES);
        }
        if (depth > DEEPEST || visited > MOST_OBJECTS) {
            return 0;
        }
        if (value instanceof Object[] array) {
            return sample(Arrays.asList(array), depth);
        }
        if (value instanceof Optional<?> optional) {
            return weigh(optional.orElse(null), depth);
        }
        if (value instanceof Map<?, ?> map) {
            return sample(map.values(), depth) + (long) OBJECT_BYTES * map.size();
        }
        if (value instanceof Collection<?> collection) {
            return sample(collection, depth);
        }
        long bytes = 0;
        for (Field field : REFERENCES.get(value.getClass())) {
            bytes += weigh(ReflectionUtils.getField(field, value), depth);
        }
        return bytes;
    }

    private long sample(Collection<?> elements, int depth) {
        long bytes = 0;
        int seen = 0;
        try {
            // A row that is read as a map has few elements, of which any may be the large one.
            int most = depth <= 1 && elements.size() <= MOST_OBJECTS ? MOST_OBJECTS : SAMPLED;
            for (Iterator<?> each = elements.iterator();
                    each.hasNext() && seen < most && (seen == 0 || visited <= MOST_OBJECTS);
                    seen++) {
                bytes += weigh(each.next(), depth);
            }
            return seen == 0 ? 0 : bytes / seen * elements.size();
        } catch (RuntimeException sharedOrLazy) {
            // Another thread is changing it, or it loads on demand from a session that has ended.
            return bytes;
        }
    }
}
