package io.clusterboost.mapping.internal.shape;

import io.clusterboost.mapping.internal.convert.PerClass;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** Finds the values in records, beans and maps, once for all items of one shape. */
public final class Getters {

    private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu}.*)");

    private static final PerClass<List<Getter>> KNOWN = new PerClass<>(Getters::find);

    private Getters() {}

    /** A record's components, or a bean's getters and public fields. An empty {@link Optional} gives null. */
    public static List<Getter> of(Class<?> type) {
        return KNOWN.get(type);
    }

    private static List<Getter> find(Class<?> type) {
        if (type.isRecord()) {
            return Arrays.stream(type.getRecordComponents())
                    .map(component -> getter(component.getName(), false, handle(component.getAccessor())))
                    .toList();
        }
        Map<String, Getter> getters = new TreeMap<>();
        for (Field field : type.getFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                getters.put(field.getName(), getter(field.getName(), false, handle(field)));
            }
        }
        for (Method method : type.getMethods()) {
            Matcher getter = GETTER.matcher(method.getName());
            if (getter.matches() && returnsProperty(method)) {
                String name = StringUtils.uncapitalizeAsProperty(getter.group(1));
                boolean computed = ReflectionUtils.findField(type, name) == null
                        && !ClassUtils.hasMethod(type, "set" + getter.group(1), method.getReturnType());
                getters.put(name, getter(name, computed, handle(method)));
            }
        }
        return List.copyOf(getters.values());
    }

    /** The entries of any map that has these keys. */
    public static List<Getter> ofKeys(List<String> keys) {
        List<Getter> getters = new ArrayList<>();
        for (String key : keys) {
            int index = getters.size();
            getters.add(new Getter(key, false, item -> entry((Map<?, ?>) item, key, index)));
        }
        return getters;
    }

    /** A reader's row most likely has the key at the same place as the first row had, which saves the look-up. */
    private static @Nullable Object entry(Map<?, ?> map, String key, int likelyIndex) {
        return map instanceof RowMap row
                        && likelyIndex < row.names().size()
                        && key.equals(row.names().get(likelyIndex))
                ? row.valueAt(likelyIndex)
                : map.get(key);
    }

    private static boolean returnsProperty(Method method) {
        return method.getParameterCount() == 0
                && method.getReturnType() != void.class
                && method.getDeclaringClass() != Object.class
                && !Modifier.isStatic(method.getModifiers());
    }

    private static Getter getter(String name, boolean computed, MethodHandle handle) {
        MethodHandle untyped = handle.asType(MethodType.methodType(Object.class, Object.class));
        return new Getter(name, computed, item -> {
            try {
                Object value = (Object) untyped.invokeExact(item);
                return value instanceof Optional<?> optional ? optional.orElse(null) : value;
            } catch (RuntimeException | Error unchecked) {
                throw unchecked;
            } catch (Throwable checked) {
                throw new UndeclaredThrowableException(checked);
            }
        });
    }

    private static MethodHandle handle(Method method) {
        ReflectionUtils.makeAccessible(method);
        try {
            return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException closed) {
            throw new IllegalArgumentException("Cannot call " + method, closed);
        }
    }

    private static MethodHandle handle(Field field) {
        ReflectionUtils.makeAccessible(field);
        try {
            return MethodHandles.lookup().unreflectGetter(field);
        } catch (IllegalAccessException closed) {
            throw new IllegalArgumentException("Cannot read " + field, closed);
        }
    }
}
