package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.internal.support.Singletons;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.ContextRefreshedEvent;

/**
 * Keeps checking for {@link UngatedTasks}. One that should fire once per cluster fails the start-up of this context, or of
 * a child. One that turns up later is reported and listed.
 */
public final class GateAudit implements SmartInitializingSingleton, DisposableBean {

    private static final Log log = LogFactory.getLog(GateAudit.class);
    private static final Duration INTERVAL = Duration.ofSeconds(10);
    private static final String REMEDY =
            "Have them scheduled by @EnableScheduling in the context that has the election,"
                    + " or through a LeaderElectionTaskScheduler bean. If they belong on every node, annotate them with @PerNode"
                    + " or name them in leader.per-node.";

    private final ConfigurableApplicationContext context;
    private final UngatedTasks ungated;
    private final Runnable alsoCheck;
    private final Loop loop = new Loop("leader-audit", this::round);
    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    public GateAudit(ConfigurableApplicationContext context, UngatedTasks ungated, Runnable alsoCheck) {
        this.context = context;
        this.ungated = ungated;
        this.alsoCheck = alsoCheck;
    }

    /** The listener is added this late so that it comes after those which schedule the tasks. */
    @Override
    public void afterSingletonsInstantiated() {
        context.addApplicationListener(new AfterRefresh());
    }

    @Override
    public void destroy() {
        loop.close();
    }

    Duration round() {
        List<String> found = inLineage().stream().filter(reported::add).toList();
        if (!found.isEmpty()) {
            log.error(problem(found) + " " + REMEDY);
        }
        alsoCheck.run();
        return INTERVAL;
    }

    /** A parent that has an election checks its own tasks. */
    private List<String> inLineage() {
        return Singletons.lineage(context)
                .takeWhile(owner -> owner.equals(context) || !hasAudit(owner))
                .flatMap(owner -> ungated.list(owner).stream())
                .toList();
    }

    private static boolean hasAudit(ApplicationContext owner) {
        return Singletons.of(owner, GateAudit.class).findAny().isPresent();
    }

    private static String problem(List<String> tasks) {
        return "These tasks were scheduled past the leader election, and so fire on every node: " + tasks + ".";
    }

    private final class AfterRefresh implements ApplicationListener<ContextRefreshedEvent> {

        @Override
        public void onApplicationEvent(ContextRefreshedEvent event) {
            ApplicationContext owner = event.getApplicationContext();
            boolean own = owner.equals(context);
            if (!own && hasAudit(owner)) {
                return;
            }
            List<String> found = own ? inLineage() : List.copyOf(ungated.list(owner));
            if (!found.isEmpty()) {
                throw new SetupException(problem(found), REMEDY);
            }
            alsoCheck.run();
            loop.start();
        }
    }
}
