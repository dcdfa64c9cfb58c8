package io.clusterboost.mapping.internal.shape;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.convert.PerClass;
import io.clusterboost.mapping.internal.shape.Binding.Slot;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.DefaultParameterNameDiscoverer;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ConcurrentLruCache;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/** Finds how a class takes its values, and joins those ways into one method handle from an array to an item. */
final class ObjectShapes {

    private static final MethodType FROM_ARRAY = MethodType.methodType(Object.class, Object[].class);

    private static final PerClass<Shape<?>> KNOWN = new PerClass<>(ObjectShapes::find);
    private static final int SETTER_LISTS_KEPT = 16;

    private ObjectShapes() {}

    @SuppressWarnings("unchecked") // It was found for this very class.
    static <T> Shape<T> of(Class<T> type) {
        return (Shape<T>) KNOWN.get(type);
    }

    private static <T> Shape<T> find(Class<T> type) {
        if (Map.class.isAssignableFrom(type) || type == Object.class) {
            throw new IllegalArgumentException("To read rows as maps, leave the class out.");
        }
        if (Conversions.find(String.class, type).isPresent()) {
            MethodHandle first = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, 0);
            return new Shape<>(type, List.of(new Column("", type, true)), true, slots -> calling(first));
        }
        Constructor<?> constructor = constructorOf(type);
        return constructor.getParameterCount() == 0 ? bean(type, constructor) : constructed(type, constructor);
    }

    private static Constructor<?> constructorOf(Class<?> type) {
        Class<?>[] components = Arrays.stream(type.isRecord() ? type.getRecordComponents() : new RecordComponent[0])
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        List<Constructor<?>> all = Arrays.stream(type.getDeclaredConstructors())
                .filter(each -> !each.isSynthetic() && !Modifier.isAbstract(type.getModifiers()))
                .toList();
        return all.stream()
                .filter(each -> all.size() == 1 || Arrays.equals(each.getParameterTypes(), components))
                .filter(each -> !ClassUtils.isInnerClass(type))
                .findFirst()
                .orElseThrow(() -> unusable(type, "it is not a record, a bean or a static class with one constructor"));
    }

    private static <T> Shape<T> constructed(Class<T> type, Constructor<?> constructor) {
        @Nullable
        String[] names = type.isRecord()
                ? Arrays.stream(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toArray(String[]::new)
                : new DefaultParameterNameDiscoverer().getParameterNames(constructor);
        if (names == null) {
            throw unusable(type, "its constructor has no parameter names; compile it with -parameters");
        }
        Column[] columns = new Column[names.length];
        Arrays.setAll(
                columns,
                at -> new Column(Objects.requireNonNull(names[at]), constructor.getParameterTypes()[at], true));
        Function<Object[], T> create = calling(handle(constructor).asSpreader(Object[].class, columns.length));
        return new Shape<>(type, List.of(columns), true, slots -> create);
    }

    private static <T> Shape<T> bean(Class<T> type, Constructor<?> constructor) {
        Map<Column, Method> setters = new LinkedHashMap<>();
        Arrays.stream(type.getMethods())
                .filter(method -> isSetter(type, method))
                .sorted(Comparator.comparing(Method::getName))
                .forEach(setter -> setters.putIfAbsent(property(type, setter), setter));
        if (setters.isEmpty()) {
            throw unusable(type, "it has no public setters");
        }
        ConcurrentLruCache<List<Method>, Function<Object[], T>> fillers =
                new ConcurrentLruCache<>(SETTER_LISTS_KEPT, used -> filling(constructor, used));
        return new Shape<>(
                type,
                List.copyOf(setters.keySet()),
                false,
                slots -> fillers.get(
                        slots.stream().map(Slot::target).map(setters::get).toList()));
    }

    private static <T> Function<Object[], T> filling(Constructor<?> constructor, List<Method> setters) {
        MethodHandle fill = MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, Object[].class);
        for (int at = 0; at < setters.size(); at++) {
            MethodHandle value = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, at);
            fill = MethodHandles.foldArguments(fill, MethodHandles.filterArguments(handle(setters.get(at)), 1, value));
        }
        MethodHandle create = handle(constructor).asType(MethodType.methodType(Object.class));
        return calling(MethodHandles.foldArguments(fill, create));
    }

    /** Of several setters with one name, the one that fits the getter counts. */
    private static boolean isSetter(Class<?> type, Method method) {
        if (!method.getName().matches("set\\P{Ll}.*")
                || method.getParameterCount() != 1
                || Modifier.isStatic(method.getModifiers())) {
            return false;
        }
        Method getter =
                ClassUtils.getMethodIfAvailable(type, "g" + method.getName().substring(1), new Class<?>[0]);
        Method fitting =
                getter == null ? null : ClassUtils.getMethodIfAvailable(type, method.getName(), getter.getReturnType());
        return fitting == null || fitting.equals(method);
    }

    private static Column property(Class<?> type, Method setter) {
        String name = StringUtils.uncapitalizeAsProperty(setter.getName().substring("set".length()));
        return new Column(
                name, ResolvableType.forMethodParameter(setter, 0, type).toClass(), false);
    }

    private static MethodHandle handle(Constructor<?> constructor) {
        try {
            ReflectionUtils.makeAccessible(constructor);
            return MethodHandles.lookup().unreflectConstructor(constructor).asFixedArity();
        } catch (IllegalAccessException closed) {
            throw new IllegalArgumentException(closed);
        }
    }

    private static MethodHandle handle(Method setter) {
        try {
            ReflectionUtils.makeAccessible(setter);
            return MethodHandles.lookup()
                    .unreflect(setter)
                    .asFixedArity()
                    .asType(MethodType.methodType(void.class, Object.class, Object.class));
        } catch (IllegalAccessException closed) {
            throw new IllegalArgumentException(closed);
        }
    }

    @SuppressWarnings("unchecked") // The handle makes a T.
    private static <T> Function<Object[], T> calling(MethodHandle handle) {
        MethodHandle create = handle.asType(FROM_ARRAY);
        return values -> {
            try {
                return (T) (Object) create.invokeExact(values);
            } catch (IllegalArgumentException refusal) {
                throw new BadDataException(Objects.requireNonNullElse(refusal.getMessage(), "" + refusal), refusal);
            } catch (RuntimeException | Error fault) {
                throw fault;
            } catch (Throwable checked) {
                throw new IllegalStateException(checked);
            }
        };
    }

    private static IllegalArgumentException unusable(Class<?> type, String why) {
        return new IllegalArgumentException("Rows cannot be read into " + type.getName() + ": " + why + ".");
    }
}
