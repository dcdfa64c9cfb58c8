package io.clusterboost.scheduler;

import io.clusterboost.jdbc.SetupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.config.ScheduledTaskHolder;

/**
 * Compares what Spring says it has scheduled with what has passed a gate. A task that should fire once per cluster and
 * has not passed one fails the start-up of its context, or of a child. One that turns up later is reported and listed.
 */
final class GateAudit implements SmartLifecycle, DisposableBean {

    private static final Log log = LogFactory.getLog(GateAudit.class);
    private static final Duration INTERVAL = Duration.ofSeconds(10);
    private static final String REMEDY =
            "Have them scheduled by @EnableScheduling in the context that has the election,"
                    + " or through a LeaderElectionTaskScheduler bean. If they belong on every node, annotate them with @PerNode"
                    + " or name them in leader.per-node.";

    private final ConfigurableApplicationContext context;
    private final ClusterSchedules schedules;
    private final Gating gating;
    private final Runnable alsoCheck;
    private final Loop loop = new Loop("leader-audit", this::round);
    private final ApplicationListener<ContextRefreshedEvent> afterRefresh = new AfterRefresh();
    private volatile boolean running;

    GateAudit(ConfigurableApplicationContext context, ClusterSchedules schedules, Gating gating, Runnable alsoCheck) {
        this.context = context;
        this.schedules = schedules;
        this.gating = gating;
        this.alsoCheck = alsoCheck;
    }

    /** The listener is added this late so that it comes after those which schedule the tasks. */
    @Override
    public void start() {
        running = true;
        context.addApplicationListener(afterRefresh);
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public void destroy() {
        loop.close();
    }

    Duration round() {
        if (running) {
            List<String> found = listUngated(context);
            if (!found.isEmpty()) {
                log.error(problem(found) + " " + REMEDY);
            }
            alsoCheck.run();
        }
        return INTERVAL;
    }

    /** Lists the tasks that have passed no gate as per-node, and returns the new ones that were not meant to be. */
    private List<String> listUngated(ApplicationContext owner) {
        List<ClusterSchedules> gates = Stream.concat(
                        Stream.of(schedules),
                        beans(owner, AbstractElectedDecorator.class).map(AbstractElectedDecorator::schedules))
                .toList();
        List<String> unintended = new ArrayList<>();
        beans(owner, ScheduledTaskHolder.class)
                .flatMap(holder -> holder.getScheduledTasks().stream())
                .map(scheduled -> scheduled.getTask().getRunnable())
                .filter(task -> gates.stream().noneMatch(gate -> gate.tasks().isGated(task)))
                .forEach(task -> {
                    Optional<TaskSource> named = TaskSource.of(task);
                    TaskSource source = named.orElseGet(() -> TaskSource.ofUnnamed(task));
                    Optional<TaskOptions> perCluster = named.isPresent()
                            ? gating.optionsFor(source)
                            : gating.optionsFor(source.name(), source.places());
                    if (schedules.tasks().addPerNode(source.name()) && perCluster.isPresent()) {
                        unintended.add(source.name());
                    }
                });
        return unintended;
    }

    private static String problem(List<String> tasks) {
        return "These tasks were scheduled past the leader election, and so fire on every node: " + tasks + ".";
    }

    /** Only those that exist, since a look must not create a lazy bean. */
    private static <T> Stream<T> beans(ApplicationContext owner, Class<T> type) {
        return owner instanceof ConfigurableApplicationContext configurable
                ? Stream.of(owner.getBeanNamesForType(type, false, false))
                        .map(configurable.getBeanFactory()::getSingleton)
                        .filter(type::isInstance)
                        .map(type::cast)
                : Stream.empty();
    }

    private final class AfterRefresh implements ApplicationListener<ContextRefreshedEvent> {

        @Override
        public void onApplicationEvent(ContextRefreshedEvent event) {
            ApplicationContext owner = event.getApplicationContext();
            if (!owner.equals(context)
                    && beans(owner, GateAudit.class).findAny().isPresent()) {
                return;
            }
            List<String> found = listUngated(owner);
            if (!found.isEmpty()) {
                throw new SetupException(problem(found), REMEDY);
            }
            if (beans(owner, TaskScheduler.class).anyMatch(bean -> !(bean instanceof LeaderElectionTaskScheduler))) {
                log.info("What code hands straight to a TaskScheduler bean runs on the node that does so");
            }
            alsoCheck.run();
            loop.start();
        }
    }
}
