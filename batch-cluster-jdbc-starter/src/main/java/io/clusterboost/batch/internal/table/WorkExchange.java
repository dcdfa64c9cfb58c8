package io.clusterboost.batch.internal.table;

import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.steps.internal.cluster.Nodes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ApplicationContextEvent;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.ContextStartedEvent;
import org.springframework.jdbc.BadSqlGrammarException;

/**
 * The one thread that keeps this node's {@link Outbox} and {@link Inbox} in step with the table. Each round is one
 * query, and a write for each change. A round that fails is made good by the next.
 */
final class WorkExchange implements SmartLifecycle, ApplicationListener<ApplicationContextEvent> {

    private static final Log log = LogFactory.getLog(WorkExchange.class);
    private static final Duration BUSY_PAUSE = Duration.ofMillis(50);

    /** An idle node joins a step within a second, and with its heartbeats stays under five statements a second. */
    private static final Duration IDLE_PAUSE = Duration.ofMillis(550);

    /** While a job runs anywhere, its next step may ask for this node at any moment. */
    private static final Duration STANDBY_PAUSE = Duration.ofMillis(150);

    private static final Duration LAST_ANSWERS = Duration.ofSeconds(2);

    private final WorkTable table;
    private final NodeRegistry registry;
    private final ApplicationContext context;
    private final Outbox outbox;
    private final Inbox inbox;
    private volatile @Nullable Loop loop;
    private volatile boolean taking;
    private String purgedAs = "";

    WorkExchange(NodeRegistry registry, Host host, Traces traces, ApplicationContext context) {
        this.table = new WorkTable(registry.connections());
        this.registry = registry;
        this.context = context;
        this.outbox = new Outbox(table, registry, traces, this::wake);
        this.inbox = new Inbox(table, registry, host, traces, this::wake);
    }

    Outbox outbox() {
        return outbox;
    }

    boolean isTaking() {
        return taking;
    }

    @Override
    public void start() {
        Loop started = new Loop("batch-work-exchange", STANDBY_PAUSE, this::round);
        loop = started;
        outbox.open();
        started.start();
    }

    /** Work must not meet beans that have yet to start. */
    @Override
    public void onApplicationEvent(ApplicationContextEvent event) {
        if (event.getApplicationContext().equals(context)
                && (event instanceof ContextRefreshedEvent || event instanceof ContextStartedEvent)) {
            beginTaking();
        }
    }

    void beginTaking() {
        taking = true;
        registry.publish(Outbox.TAKES_WORK, () -> "true");
        log.info("Node %s takes work in the cluster '%s'"
                .formatted(registry.names().node(), registry.names().cluster()));
    }

    @Override
    public void stop() {
        taking = false;
        long began = System.nanoTime();
        while (isBusy() && System.nanoTime() - began < LAST_ANSWERS.toNanos()) {
            LockSupport.parkNanos(BUSY_PAUSE.toNanos() / 10);
        }
        Optional.ofNullable(loop).ifPresent(Loop::close);
        loop = null;
        synchronized (this) {
            inbox.close();
            outbox.close();
        }
        // Only now: a manager takes a node that has left without an answer for lost.
        registry.retract(Outbox.TAKES_WORK);
    }

    @Override
    public boolean isRunning() {
        return loop != null;
    }

    @Override
    public boolean isPauseable() {
        return false;
    }

    /** It stops after the jobs and workers, whose last answers it carries. */
    @Override
    public int getPhase() {
        return -1024;
    }

    private void wake() {
        Optional.ofNullable(loop).ifPresent(Loop::wake);
    }

    private synchronized boolean isBusy() {
        return !inbox.isEmpty() || !outbox.isEmpty();
    }

    private synchronized Duration round() {
        try {
            exchange();
        } catch (BadSqlGrammarException tableGone) {
            WorkTable.SCHEMA.ensure(registry.connections());
            throw tableGone;
        }
        if (isBusy()) {
            registry.hurry();
            return BUSY_PAUSE;
        }
        return registry.isInHurry() ? STANDBY_PAUSE : IDLE_PAUSE;
    }

    private void exchange() {
        String localId = registry.localId();
        if (!localId.equals(purgedAs)) {
            table.purge();
            purgedAs = localId;
        }
        List<Nodes.Peer> present = outbox.present();
        Map<Boolean, Map<String, WorkRow>> byRole = table.concerning(localId).stream()
                .collect(Collectors.partitioningBy(
                        row -> row.managerId().equals(localId), Collectors.toMap(WorkRow::id, row -> row)));
        outbox.follow(byRole.getOrDefault(true, Map.of()), present, localId);
        inbox.follow(byRole.getOrDefault(false, Map.of()), taking);
    }
}
