package io.clusterboost.steps.internal.event;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.mapping.internal.shape.Shape;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ObjectUtils;

/** Takes arrays, collections, maps and optionals apart into a list, and puts them together again. */
final class Containers {

    private static final Set<Class<?>> CLASSES =
            Set.of(ArrayList.class, LinkedHashSet.class, LinkedHashMap.class, RowMap.class, Optional.class);

    private Containers() {}

    static boolean includes(Class<?> type) {
        return type.isArray() || CLASSES.contains(type);
    }

    /** The declared types of the elements, which take turns: a map's keys and values do. */
    static List<ResolvableType> elementTypes(ResolvableType declared) {
        if (declared.isArray()) {
            return List.of(declared.getComponentType());
        }
        if (Map.class.isAssignableFrom(declared.toClass())) {
            return List.of(declared.asMap().getGeneric(0), declared.asMap().getGeneric(1));
        }
        return List.of(declared.as(declared.toClass() == Optional.class ? Optional.class : Iterable.class)
                .getGeneric(0));
    }

    static Collection<? extends @Nullable Object> elementsOf(Object container) {
        if (container instanceof Map<?, ?> map) {
            List<@Nullable Object> elements = new ArrayList<>();
            map.forEach((key, value) -> elements.addAll(Arrays.asList(key, value)));
            return elements;
        }
        if (container instanceof Optional<?> optional) {
            return optional.stream().toList();
        }
        return container instanceof Collection<?> all ? all : Arrays.asList(ObjectUtils.toObjectArray(container));
    }

    static Object of(Class<?> type, List<@Nullable Object> elements) {
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), elements.size());
            IntStream.range(0, elements.size()).forEach(index -> Array.set(array, index, elements.get(index)));
            return array;
        }
        if (type == Optional.class) {
            return elements.stream().findFirst();
        }
        if (!Map.class.isAssignableFrom(type)) {
            return type == ArrayList.class ? elements : new LinkedHashSet<>(elements);
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int index = 0; index < elements.size(); index += 2) {
            map.put(elements.get(index), elements.get(index + 1));
        }
        return type == RowMap.class ? rowOf(map) : map;
    }

    /** A row finds its columns in any spelling, as it did before it was stored. */
    private static Object rowOf(Map<@Nullable Object, @Nullable Object> map) {
        List<Column> columns = map.keySet().stream()
                .map(name -> new Column(String.valueOf(name), Object.class, false))
                .toList();
        return Shape.maps(List.of())
                .bind(columns, "an event")
                .create(map.values().toArray());
    }
}
