package io.clusterboost.ignite.internal.serialization;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.fory.reflect.ObjectInstantiator;
import org.apache.fory.reflect.ObjectInstantiators;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Applies a {@link Patch} to this release's view of a value. It copies what it changes, which other parts may share.
 *
 * @param onUnknownField called for a change to a field that this release lacks
 */
record Patcher(Function<byte[], @Nullable Object> reader, Runnable onUnknownField) {

    @Nullable
    Object apply(Patch patch, @Nullable Object before) {
        if (patch instanceof Patch.Value value) {
            return apply(value.then(), reader.apply(value.encoded()));
        }
        if (patch instanceof Patch.None || before == null) {
            return before;
        }
        if (patch instanceof Patch.Entries entries) {
            return ofEntries(entries, new HashMap<>((Map<?, ?>) before));
        }
        if (patch instanceof Patch.Elements elements) {
            return ofElements(elements, before);
        }
        Map<String, Patch> changes = ((Patch.Fields) patch).byName();
        return before instanceof Optional<?> optional
                ? Optional.ofNullable(
                        apply(changes.getOrDefault(Differ.CONTENT, new Patch.None()), optional.orElse(null)))
                : ofFields(changes, before);
    }

    private Object ofFields(Map<String, Patch> changes, Object before) {
        Class<?> type = before.getClass();
        Map<String, Field> fields = ValueReflection.fieldsOf(type);
        if (!fields.keySet().containsAll(changes.keySet())) {
            onUnknownField.run();
        }
        Map<String, @Nullable Object> values = new HashMap<>();
        fields.forEach((name, field) -> values.put(
                name, apply(changes.getOrDefault(name, new Patch.None()), ReflectionUtils.getField(field, before))));
        ObjectInstantiator<?> maker = ObjectInstantiators.getObjectInstantiator(type);
        if (type.isRecord()) {
            return maker.newInstanceWithArguments(Stream.of(type.getRecordComponents())
                    .map(component -> values.get(component.getName()))
                    .toArray());
        }
        Object after = maker.newInstance();
        fields.forEach((name, field) -> ReflectionUtils.setField(field, after, values.get(name)));
        return after;
    }

    private Object ofEntries(Patch.Entries patch, Map<?, ?> before) {
        Map<@Nullable Object, @Nullable Object> after =
                patch.empty() == null ? new LinkedHashMap<>() : read(patch.empty());
        for (Patch.Entry entry : patch.entries()) {
            Object key = reader.apply(entry.key());
            after.put(key, apply(entry.value(), before.get(key)));
        }
        return patch.empty() == null ? Collections.unmodifiableMap(after) : after;
    }

    private Object ofElements(Patch.Elements patch, Object before) {
        Object[] earlier =
                Objects.requireNonNull(ValueReflection.elementsOf(before)).toArray();
        List<@Nullable Object> after = patch.empty() == null ? new ArrayList<>() : read(patch.empty());
        for (Patch element : patch.elements()) {
            after.add(element instanceof Patch.Kept kept ? earlier[kept.index()] : apply(element, null));
        }
        if (before instanceof Object[] array) {
            return after.toArray(Arrays.copyOf(array, 0));
        }
        return patch.empty() == null ? Collections.unmodifiableList(after) : after;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The patch says which container it holds.
    private <T> T read(byte[] container) {
        return (T) Objects.requireNonNull(reader.apply(container));
    }
}
