package io.clusterboost.ignite.internal.serialization;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** What a value consists of, by reflection. */
final class ValueReflection {

    private ValueReflection() {}

    /** Whether it is an application's record or plain object, with no part that is closed to reflection. */
    static boolean isStructure(Object value) {
        Class<?> type = value.getClass();
        while (!type.getModule().isNamed() && !type.isArray() && !type.isSynthetic()) {
            type = type.getSuperclass();
        }
        return type != value.getClass() && (type == Object.class || type == Record.class);
    }

    /** The fields of a structure, by a name that tells a hidden one from the one that hides it. */
    static Map<String, Field> fieldsOf(Class<?> type) {
        Map<String, Field> fields = new LinkedHashMap<>();
        ReflectionUtils.doWithFields(
                type,
                field -> {
                    ReflectionUtils.makeAccessible(field);
                    fields.put(fields.containsKey(field.getName()) ? field.toString() : field.getName(), field);
                },
                field -> !Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers()));
        return fields;
    }

    /** Null unless it is a list of the JDK's, or an array of objects. */
    static @Nullable List<?> elementsOf(Object value) {
        if (value instanceof Object[] array) {
            return Arrays.asList(array);
        }
        return value instanceof List<?> list && isOfJdk(list) ? list : null;
    }

    static boolean isOfJdk(Object value) {
        return value.getClass().getModule().equals(Object.class.getModule());
    }

    static boolean hasCycle(Object value) {
        return hasCycle(value, identitySet(), identitySet());
    }

    private static boolean hasCycle(@Nullable Object value, Set<Object> entered, Set<Object> left) {
        if (value == null || left.contains(value)) {
            return false;
        }
        boolean found = !entered.add(value) || within(value).stream().anyMatch(part -> hasCycle(part, entered, left));
        left.add(value);
        return found;
    }

    private static Collection<?> within(Object value) {
        if (value instanceof Collection<?> elements) {
            return elements;
        }
        if (value instanceof Map<?, ?> map) {
            List<@Nullable Object> both = new ArrayList<>(map.keySet());
            both.addAll(map.values());
            return both;
        }
        if (value instanceof Object[] array) {
            return Arrays.asList(array);
        }
        if (value instanceof Optional<?> optional) {
            return optional.stream().toList();
        }
        return !isStructure(value)
                ? List.of()
                : fieldsOf(value.getClass()).values().stream()
                        .map(field -> ReflectionUtils.getField(field, value))
                        .toList();
    }

    private static Set<Object> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
