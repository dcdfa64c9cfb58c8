package io.clusterboost.ignite;

import io.clusterboost.ignite.internal.forming.IgniteNode;
import io.clusterboost.ignite.internal.members.ClusterEvents;
import io.clusterboost.ignite.internal.members.Membership;
import io.clusterboost.ignite.internal.members.Readiness;
import io.clusterboost.ignite.internal.tasks.TaskRunner;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationStartedEvent;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.SmartApplicationListener;

/** Opens this node to tasks when its context has started, holds start-up for the expected nodes, and closes it again. */
final class ClusterLifecycle implements SmartLifecycle, SmartApplicationListener {

    /** After jobs, web servers and the application's own lifecycle beans. Ignite runs on until beans are destroyed. */
    private static final int PHASE = -1024;

    private static final Duration NOTICE_TIMEOUT = Duration.ofSeconds(1);
    private static final Logger log = LoggerFactory.getLogger(ClusterLifecycle.class);

    private final ApplicationContext context;
    private final IgniteNode node;
    private final Cluster cluster;
    private final TaskRunner runner;
    private final Membership membership;
    private final Readiness readiness;
    private final ClusterEvents events;
    private volatile boolean running;

    ClusterLifecycle(
            ApplicationContext context,
            IgniteNode node,
            Cluster cluster,
            TaskRunner runner,
            Membership membership,
            Readiness readiness,
            ClusterEvents events) {
        this.context = context;
        this.node = node;
        this.cluster = cluster;
        this.runner = runner;
        this.membership = membership;
        this.readiness = readiness;
        this.events = events;
    }

    @Override
    public boolean supportsEventType(Class<? extends ApplicationEvent> type) {
        return type == ContextRefreshedEvent.class
                || type == ApplicationStartedEvent.class
                || type == ContextClosedEvent.class;
    }

    @Override
    public void onApplicationEvent(ApplicationEvent event) {
        if (event instanceof ApplicationStartedEvent started
                && started.getApplicationContext().equals(context)) {
            becomeReady();
        } else if (event instanceof ContextClosedEvent && event.getSource().equals(context)) {
            readiness.close();
        } else if (event instanceof ContextRefreshedEvent
                && event.getSource().equals(context)
                && !context.containsBean("springApplicationArguments")) {
            // Only a SpringApplication sends the later event, and it is the better one: SIGTERM cannot cut a refresh
            // short.
            becomeReady();
        }
    }

    @Override
    public void start() {
        runner.start();
        running = true;
        tellTheOthers(false);
    }

    @Override
    public void stop() {
        running = false;
        tellTheOthers(true);
        runner.stop();
    }

    /** Otherwise their calls would come here, and fail, for as long as this node takes to shut down. */
    private void tellTheOthers(boolean leaving) {
        if (!membership.isLocalStarted()) {
            return;
        }
        Set<String> nodes = new HashSet<>(cluster.getClusterGroup().nodes());
        nodes.add(cluster.getLocalNode());
        try {
            cluster.withTimeout(NOTICE_TIMEOUT)
                    .runBean(
                            new ClusterGroup(nodes),
                            Presence.class,
                            new Presence.Notice(cluster.getLocalNode(), leaving));
        } catch (ClusterTaskException unheard) {
            log.debug("Not every node has heard that this one stops or starts", unheard);
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isPauseable() {
        return false;
    }

    @Override
    public int getPhase() {
        return PHASE;
    }

    /** Runs as the context is destroyed, also after a failed start. */
    void close() {
        readiness.close();
        runner.stop();
        events.close();
    }

    private void becomeReady() {
        node.get();
        membership.markLocalStarted();
        node.onStart(ignite -> RemoteJob.runnerOf(ignite).complete(runner));
        events.open();
        try {
            readiness.gather();
            context.publishEvent(new ClusterReadyEvent(context));
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for the other nodes", interruption);
        }
    }
}
