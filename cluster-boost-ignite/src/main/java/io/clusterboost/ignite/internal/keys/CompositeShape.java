package io.clusterboost.ignite.internal.keys;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanInstantiationException;
import org.springframework.beans.BeanUtils;
import org.springframework.core.ResolvableType;
import org.springframework.objenesis.ObjenesisStd;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/** A record or a plain class within a key, written field by field. */
record CompositeShape(Class<?> type, List<Field> fields, List<KeyShape> shapes) implements KeyShape {

    private static final ObjenesisStd WITHOUT_CONSTRUCTOR = new ObjenesisStd();

    static CompositeShape of(ResolvableType declared, Set<Class<?>> enclosing) {
        Class<?> type = declared.toClass();
        refuseIf(
                type.isArray()
                        || Modifier.isAbstract(type.getModifiers())
                        || type.getName().startsWith("java."),
                type,
                "is not a scalar, a record or a plain class");
        refuseIf(enclosing.contains(type), type, "contains itself");
        Method equals = Objects.requireNonNull(ReflectionUtils.findMethod(type, "equals", Object.class));
        refuseIf(equals.getDeclaringClass() == Object.class, type, "has no equals method");
        // The compiler's own equals of a record is final.
        refuseIf(
                type.isRecord() && !Modifier.isFinal(equals.getModifiers()),
                type,
                "is a record with an equals method of its own");

        Set<Class<?>> within = new HashSet<>(enclosing);
        within.add(type);
        List<Field> fields = fieldsOf(type);
        CompositeShape shape = new CompositeShape(
                type,
                fields,
                fields.stream()
                        .map(field -> KeyShape.of(ResolvableType.forField(field, declared), within))
                        .toList());
        shape.tryEquals();
        return shape;
    }

    @Override
    public void write(@Nullable Object value, StringBuilder text) {
        text.append(value == null ? NULL : "+").append(',');
        if (value != null) {
            Assert.isTrue(
                    value.getClass() == type,
                    () -> "A key must be exactly a " + type.getName() + ", not a "
                            + value.getClass().getName());
            for (int i = 0; i < fields.size(); i++) {
                shapes.get(i).write(ReflectionUtils.getField(fields.get(i), value), text);
            }
        }
    }

    @Override
    public @Nullable Object read(Iterator<String> words) {
        if (words.next().equals(NULL)) {
            return null;
        }
        @Nullable Object[] values = new Object[shapes.size()];
        Arrays.setAll(values, i -> shapes.get(i).read(words));
        return create(values);
    }

    @Override
    public List<Object> samples() {
        return fields.isEmpty() ? List.of() : variants(0);
    }

    /** No one can read an {@code equals} method, but it can be shown keys that differ in one field. */
    private void tryEquals() {
        for (int i = 0; i < fields.size(); i++) {
            List<Object> variants = variants(i);
            refuseIf(
                    variants.stream()
                            .skip(1)
                            .anyMatch(other -> areEqual(variants.get(0), other)
                                    && !textOf(variants.get(0)).equals(textOf(other))),
                    type,
                    "has an equals method that passes over differences in the field '"
                            + fields.get(i).getName() + "'");
        }
    }

    private String textOf(Object key) {
        StringBuilder text = new StringBuilder();
        write(key, text);
        return text.toString();
    }

    private static boolean areEqual(Object one, Object other) {
        try {
            return one.equals(other);
        } catch (NullPointerException fieldWithoutSample) {
            return false;
        }
    }

    private List<Object> variants(int field) {
        @Nullable
        Object[] values = shapes.stream()
                .map(shape -> shape.samples().stream().findFirst().orElse(null))
                .toArray();
        try {
            return shapes.get(field).samples().stream()
                    .map(sample -> {
                        values[field] = sample;
                        return create(values);
                    })
                    .toList();
        } catch (BeanInstantiationException refusedByConstructor) {
            return List.of();
        }
    }

    private Object create(@Nullable Object[] values) {
        if (type.isRecord()) {
            try {
                return BeanUtils.instantiateClass(
                        type.getDeclaredConstructor(
                                fields.stream().map(Field::getType).toArray(Class<?>[]::new)),
                        values);
            } catch (NoSuchMethodException impossible) {
                throw new IllegalStateException("Every record has its canonical constructor", impossible);
            }
        }
        Object instance = WITHOUT_CONSTRUCTOR.newInstance(type);
        for (int i = 0; i < values.length; i++) {
            ReflectionUtils.setField(fields.get(i), instance, values[i]);
        }
        return instance;
    }

    private static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        if (type.isRecord()) {
            Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getName)
                    .forEach(name -> fields.add(Objects.requireNonNull(ReflectionUtils.findField(type, name))));
        } else {
            ReflectionUtils.doWithFields(
                    type,
                    fields::add,
                    field -> !Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers()));
            fields.sort(Comparator.comparing(Field::getName));
        }
        fields.forEach(ReflectionUtils::makeAccessible);
        return fields;
    }

    private static void refuseIf(boolean unfit, Class<?> type, String reason) {
        Assert.isTrue(!unfit, () -> type.getTypeName() + " " + reason);
    }
}
