package io.clusterboost.scheduler.internal.support;

import io.clusterboost.jdbc.SetupException;
import java.lang.reflect.Field;
import java.util.Optional;
import org.springframework.util.ReflectionUtils;

/** Reaches fields that Spring and Quartz offer no way to. Where a release has changed one, it fails rather than guesses. */
public final class PrivateFields {

    private PrivateFields() {}

    public static <T> T read(Object target, String name, Class<T> type) {
        return find(target, name, type)
                .orElseThrow(() -> unknown(target.getClass(), "its field '" + name + "' is empty"));
    }

    /** Empty if the field holds null. */
    public static <T> Optional<T> find(Object target, String name, Class<T> type) {
        return Optional.ofNullable(type.cast(ReflectionUtils.getField(field(target, name, type), target)));
    }

    public static <T> void write(Object target, String name, Class<T> type, T value) {
        ReflectionUtils.setField(field(target, name, type), target, value);
    }

    private static Field field(Object target, String name, Class<?> type) {
        Field field = ReflectionUtils.findField(target.getClass(), name);
        if (field == null || !type.isAssignableFrom(field.getType())) {
            throw unknown(target.getClass(), "it has no field '" + name + "' of type " + type.getSimpleName());
        }
        ReflectionUtils.makeAccessible(field);
        return field;
    }

    public static SetupException unknown(Class<?> type, String difference) {
        return new SetupException(
                "Schedules cannot be made to fire once per cluster with this release of %s: %s."
                        .formatted(type.getName(), difference),
                "Use a release of Spring Boot that this release of leader-scheduler supports, or set"
                        + " leader.enabled=false to run schedules on every node.");
    }
}
