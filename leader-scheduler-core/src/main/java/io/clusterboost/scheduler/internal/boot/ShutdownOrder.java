package io.clusterboost.scheduler.internal.boot;

import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.util.ClassUtils;

/** Keeps a node's heartbeat going for as long as its schedulers wait for running tasks. */
public final class ShutdownOrder {

    private static final List<String> SCHEDULER_TYPES =
            List.of(TaskScheduler.class.getName(), ScheduledExecutorService.class.getName(), "org.quartz.Scheduler");

    private ShutdownOrder() {}

    public static void destroyAfterSchedulers(String election, ConfigurableListableBeanFactory beans) {
        ClassLoader loader = beans.getBeanClassLoader();
        SCHEDULER_TYPES.stream()
                .filter(type -> ClassUtils.isPresent(type, loader))
                .flatMap(type ->
                        Stream.of(beans.getBeanNamesForType(ClassUtils.resolveClassName(type, loader), false, false)))
                .forEach(scheduler -> beans.registerDependentBean(election, scheduler));
    }
}
