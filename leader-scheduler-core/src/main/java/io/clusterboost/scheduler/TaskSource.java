package io.clusterboost.scheduler;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.scheduling.config.Task;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Where a task came from: what names it, and where its annotations are.
 *
 * @param zone the time zone that its cron expression was given, if known
 * @param declared whether it is a {@code @Scheduled} method, whose one-shot counts from each node's start
 */
record TaskSource(String name, List<AnnotatedElement> places, String zone, boolean declared) {

    static TaskSource ofMethod(String owner, Method method, Class<?> type, String zone) {
        return new TaskSource(owner + "." + method.getName(), List.of(method, type), zone, true);
    }

    /** Spring's registrar wraps each task, some twice, and offers no way back. */
    static Runnable unwrap(Runnable task) {
        return task.getClass().getEnclosingClass() == Task.class
                ? unwrap((Runnable) Objects.requireNonNull(new DirectFieldAccessor(task).getPropertyValue("runnable")))
                : task;
    }

    /** Empty for an unnamed task. Spring's tasks for methods, plain or reactive, print as class and method. */
    static Optional<TaskSource> of(Runnable task) {
        if (unwrap(task) instanceof NamedTask named) {
            return Optional.of(new TaskSource(named.name(), List.of(named.task().getClass()), "", false));
        }
        String text = task.toString();

        int dot = text.lastIndexOf('.');
        if (dot < 0 || !ClassUtils.isPresent(text.substring(0, dot), null)) {
            return Optional.empty();
        }
        Class<?> type = ClassUtils.resolveClassName(text.substring(0, dot), null);
        return Optional.ofNullable(ReflectionUtils.findMethod(type, text.substring(dot + 1)))
                .map(method -> ofMethod(type.getName(), method, type, ""));
    }
}
