package io.clusterboost.steps.internal.event;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.ResolvableType;
import org.springframework.objenesis.Objenesis;
import org.springframework.objenesis.ObjenesisStd;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/** The state of a record or of another class of the application, and how to make an object that has it. */
final class ObjectFields {

    private static final Objenesis WITHOUT_CONSTRUCTOR = new ObjenesisStd();

    private final Class<?> type;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Map<String, ResolvableType> types = new LinkedHashMap<>();

    ObjectFields(ResolvableType declared) {
        this.type = declared.toClass();
        ReflectionUtils.doWithFields(
                type,
                field -> {
                    Assert.isTrue(field.trySetAccessible(), () -> "the fields of a " + type.getName() + " are closed");
                    String name = fields.containsKey(field.getName()) ? field.toString() : field.getName();
                    fields.put(name, field);
                    types.put(name, ResolvableType.forField(field, declared));
                },
                field -> !Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers()));
        Assert.isTrue(
                !type.getName().startsWith("java.") && fields.values().stream().noneMatch(Field::isSynthetic),
                () -> "a " + type.getName() + " is no plain data");
    }

    Map<String, ResolvableType> types() {
        return types;
    }

    @Nullable
    Object valueOf(String name, Object object) {
        return ReflectionUtils.getField(Objects.requireNonNull(fields.get(name)), object);
    }

    Object create(Map<String, @Nullable Object> values) {
        Assert.isTrue(
                values.keySet().equals(types.keySet()), () -> "the fields of " + type.getName() + " have changed");
        if (type.isRecord()) {
            RecordComponent[] components = type.getRecordComponents();
            Class<?>[] parameters =
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
            return BeanUtils.instantiateClass(
                    constructorWith(parameters).orElseThrow(),
                    Stream.of(components)
                            .<@Nullable Object>map(each -> values.get(each.getName()))
                            .toArray());
        }
        Object object = constructorWith()
                .<Object>map(constructor -> BeanUtils.instantiateClass(constructor))
                .orElseGet(() -> WITHOUT_CONSTRUCTOR.newInstance(type));
        fields.forEach((name, field) -> ReflectionUtils.setField(field, object, values.get(name)));
        return object;
    }

    private Optional<Constructor<?>> constructorWith(Class<?>... parameters) {
        return Stream.of(type.getDeclaredConstructors())
                .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), parameters))
                .findFirst();
    }
}
