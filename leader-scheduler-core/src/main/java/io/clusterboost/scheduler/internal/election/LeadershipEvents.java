package io.clusterboost.scheduler.internal.election;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.LeadershipGainedEvent;
import io.clusterboost.scheduler.LeadershipLostEvent;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;

/** Reports each change of leadership in order, on a thread that no store call can hold up. */
final class LeadershipEvents {

    private static final Log log = LogFactory.getLog(LeadershipEvents.class);

    private final LeaderElection election;
    private final Lease lease;
    private final Runnable onChange;
    private final ApplicationEventPublisher events;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Loop.daemons("leader-lease"));
    private final ExecutorService listeners = Executors.newSingleThreadExecutor(Loop.daemons("leader-events"));
    private OptionalLong announced = OptionalLong.empty();
    private @Nullable ScheduledFuture<?> expiry;

    LeadershipEvents(LeaderElection election, Lease lease, Runnable onChange, ApplicationEventPublisher events) {
        this.election = election;
        this.lease = lease;
        this.onChange = onChange;
        this.events = events;
    }

    /** Announces what has changed, and looks again when the lease would run out. */
    synchronized void check() {
        if (timer.isShutdown()) {
            return;
        }
        OptionalLong term = lease.term();
        if (!term.equals(announced)) {
            onChange.run();
            announced.ifPresent(lost -> publish("no longer leads", lost, new LeadershipLostEvent(election, lost)));
            term.ifPresent(gained -> publish("leads", gained, new LeadershipGainedEvent(election, gained)));
            announced = term;
        }
        if (expiry != null) {
            expiry.cancel(false);
        }
        expiry = term.isEmpty()
                ? null
                : timer.schedule(this::check, lease.remaining().toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Lets listeners hear of the last loss while their context is still whole. */
    void awaitListeners() {
        CompletableFuture.runAsync(() -> {}, listeners)
                .completeOnTimeout(null, 5, TimeUnit.SECONDS)
                .join();
    }

    synchronized void close() {
        timer.shutdownNow();
        listeners.shutdown();
    }

    private void publish(String change, long term, Object event) {
        log.info("Node %s %s, in term %d".formatted(election.getNodeName(), change, term));
        listeners.execute(() -> {
            try {
                events.publishEvent(event);
            } catch (RuntimeException failure) {
                log.error("A listener failed on " + event.getClass().getSimpleName(), failure);
            }
        });
    }
}
