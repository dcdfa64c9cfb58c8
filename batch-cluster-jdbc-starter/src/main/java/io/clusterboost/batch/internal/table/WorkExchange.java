package io.clusterboost.batch.internal.table;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.steps.internal.cluster.Nodes;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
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
    private final Semaphore news = new Semaphore(0);
    private final Outbox outbox;
    private final Inbox inbox;
    private volatile @Nullable Thread thread;
    private volatile boolean taking;
    private volatile boolean stopping;
    private volatile long stoppingSince;
    private boolean purged;
    private boolean failing;

    WorkExchange(NodeRegistry registry, Host host, Traces traces, ApplicationContext context) {
        this.table = new WorkTable(registry.connections());
        this.registry = registry;
        this.context = context;
        this.outbox = new Outbox(table, registry, traces, news::release);
        this.inbox = new Inbox(table, registry, host, traces, news::release);
    }

    Outbox outbox() {
        return outbox;
    }

    boolean isTaking() {
        return taking;
    }

    @Override
    public void start() {
        stopping = false;
        Thread started = new Thread(this::keepExchanging, "batch-work-exchange");
        started.setDaemon(true);
        thread = started;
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
    }

    @Override
    public void stop() {
        Thread running = thread;
        taking = false;
        stoppingSince = System.nanoTime();
        stopping = true;
        news.release();
        try {
            if (running != null) {
                running.join(LAST_ANSWERS.plus(registry.lease()).toMillis());
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        thread = null;
        // Only now: a manager takes a node that has left without an answer for lost.
        registry.retract(Outbox.TAKES_WORK);
    }

    @Override
    public boolean isRunning() {
        return thread != null;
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

    private void keepExchanging() {
        try {
            while (!stopping || (isBusy() && System.nanoTime() - stoppingSince < LAST_ANSWERS.toNanos())) {
                tryRound();
                if (news.tryAcquire(pause().toMillis(), TimeUnit.MILLISECONDS)) {
                    news.drainPermits();
                }
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        } finally {
            inbox.close();
            outbox.close();
        }
    }

    private boolean isBusy() {
        return !inbox.isEmpty() || !outbox.isEmpty();
    }

    private Duration pause() {
        if (isBusy()) {
            return BUSY_PAUSE;
        }
        return registry.isInHurry() ? STANDBY_PAUSE : IDLE_PAUSE;
    }

    private void tryRound() {
        try {
            round();
            failing = false;
        } catch (RuntimeException | OutOfMemoryError failure) {
            if (failing || SqlErrors.isTransient(failure)) {
                log.debug("Will read cb_work again", failure);
            } else {
                failing = true;
                log.warn("No work passes between this node and the others until cb_work can be used again", failure);
            }
        }
        if (isBusy()) {
            registry.hurry();
        }
    }

    private void round() {
        if (!purged) {
            table.purge();
            purged = true;
        }
        String localId = registry.localId();
        List<Nodes.Peer> present = outbox.present();
        Map<Boolean, Map<String, WorkRow>> byRole = table.concerning(localId).stream()
                .collect(Collectors.partitioningBy(
                        row -> row.managerId().equals(localId), Collectors.toMap(WorkRow::id, row -> row)));
        outbox.follow(byRole.getOrDefault(true, Map.of()), present, localId);
        inbox.follow(byRole.getOrDefault(false, Map.of()), taking);
    }
}
