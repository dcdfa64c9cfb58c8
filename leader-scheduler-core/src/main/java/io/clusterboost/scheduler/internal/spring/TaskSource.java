package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.scheduler.NamedTask;
import io.clusterboost.scheduler.internal.fires.Gating;
import io.clusterboost.scheduler.internal.support.PrivateFields;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.scheduling.config.Task;
import org.springframework.scheduling.support.ScheduledMethodRunnable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Where a task came from: what names it, and where its annotations are.
 *
 * @param zone the time zone that its cron expression was given, if known
 * @param declared whether it is a {@code @Scheduled} method, whose one-shot counts from each node's start
 * @param position which of its method's {@code @Scheduled} annotations it is, from 1
 */
public record TaskSource(String name, List<AnnotatedElement> places, String zone, boolean declared, int position) {

    static TaskSource ofMethod(String owner, Method method, Class<?> type, String zone, int position) {
        return new TaskSource(owner + "." + method.getName(), List.of(method, type), zone, true, position);
    }

    /** A method that XML or a configurer has scheduled. */
    static TaskSource ofMethod(String owner, ScheduledMethodRunnable task) {
        Class<?> type = AopProxyUtils.ultimateTargetClass(task.getTarget());
        return ofMethod(owner, AopUtils.getMostSpecificMethod(task.getMethod(), type), type, "", 1);
    }

    /** Fails unless a task can be recognised inside Spring's wrapper. It would otherwise pass as one without a name. */
    public static void checkSpring() {
        NamedTask probe = new NamedTask("probe", () -> {});
        if (!probe.equals(unwrap(new Task(probe).getRunnable()))) {
            throw PrivateFields.unknown(Task.class, "it wraps its tasks in an unknown way");
        }
    }

    /** Spring's registrar wraps each task, some twice, and offers no way back. */
    static Runnable unwrap(Runnable task) {
        return task.getClass().getEnclosingClass() == Task.class
                ? unwrap(PrivateFields.read(task, "runnable", Runnable.class))
                : task;
    }

    /** Lists a task that has no name, under its class. */
    static TaskSource ofUnnamed(Runnable task) {
        Class<?> type = unwrap(task).getClass();
        return new TaskSource(type.getName().replaceAll("\\$\\$Lambda.*", " (lambda)"), List.of(type), "", false, 1);
    }

    /** Empty for an unnamed task. Spring's tasks for methods, plain or reactive, print as class and method. */
    public static Optional<TaskSource> of(Runnable task) {
        if (unwrap(task) instanceof ScheduledMethodRunnable method) {
            return Optional.of(ofMethod(method.getMethod().getDeclaringClass().getName(), method));
        }
        if (unwrap(task) instanceof NamedTask named) {
            return Optional.of(new TaskSource(named.name(), List.of(named.task().getClass()), "", false, 1));
        }
        String text = task.toString();

        int dot = text.lastIndexOf('.');
        if (dot < 0 || !ClassUtils.isPresent(text.substring(0, dot), null)) {
            return Optional.empty();
        }
        Class<?> type = ClassUtils.resolveClassName(text.substring(0, dot), null);
        return Optional.ofNullable(ReflectionUtils.findMethod(type, text.substring(dot + 1)))
                .map(method -> ofMethod(type.getName(), method, type, "", 1));
    }

    /** Empty for a per-node task. Naming a task is a way to opt in. */
    Optional<TaskOptions> options(Gating gating) {
        return (declared ? gating : gating.withoutOptIn()).optionsFor(name, places);
    }
}
