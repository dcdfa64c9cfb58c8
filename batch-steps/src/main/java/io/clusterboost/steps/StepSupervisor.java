package io.clusterboost.steps;

import io.clusterboost.jdbc.Backoff;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.step.StepExecution;

/**
 * Watches a step's partitions until none is unfinished. It alone polls the database: workers act on its directives,
 * so the load does not grow with idle nodes.
 */
final class StepSupervisor {

    private static final Log log = LogFactory.getLog(ParallelStep.class);
    private static final long FIRST_PAUSE_MILLIS = 10;
    private static final long LONGEST_PAUSE_MILLIS = 100;
    private static final Duration STOP_GRACE = Duration.ofSeconds(15);

    private final StepExecution execution;
    private final StepServices services;
    private final StepProperties.Job settings;
    private final JdbcPartitionStore store;
    private final StepMirror mirror;
    private final Dispatcher dispatcher;
    private final Takeovers takeovers;
    private final Supplier<Limits> storedLimits;
    private final Semaphore news = new Semaphore(0);
    private Limits limits;

    StepSupervisor(
            BoundStep<?, ?> step,
            StepExecution execution,
            StepServices services,
            JdbcPartitionStore store,
            StepMirror mirror,
            boolean restarted) {
        this.execution = execution;
        this.services = services;
        this.settings = services.properties()
                .job(execution.getJobExecution().getJobInstance().getJobName());
        this.store = store;
        this.mirror = mirror;
        String runId = new RunContext(execution).runId().orElseThrow();
        Limits configured = new Limits(settings.rowsPerSecond(), settings.maxPartitions());
        this.storedLimits = () -> step.target().runs().limits(runId).orElse(configured);
        this.limits = restarted ? Backoff.retry(services.properties().databaseWait(), storedLimits) : configured;
        mirror.show(limits);
        this.dispatcher = new Dispatcher(
                execution,
                services,
                assignment -> services.crews().start(assignment, execution, step, news::release),
                news::release);
        boolean repeatable = step.target().fenced() || settings.acceptsRepeats();
        this.takeovers = new Takeovers(store, execution, repeatable, event -> {
            mirror.countTakeover(event.partition());
            try {
                services.events().publishEvent(event);
            } catch (RuntimeException failure) {
                log.error("A listener failed on " + event, failure);
            }
        });
    }

    void superviseToEnd() throws Exception {
        try {
            supervise();
        } catch (Exception | Error failure) {
            try {
                windDown();
            } catch (Exception alsoStopping) {
                log.debug("While stopping after a failure", alsoStopping);
            }
            throw failure;
        }
        windDown();
    }

    private void supervise() throws Exception {
        Backoff backoff = new Backoff(services.properties().databaseWait());
        long pause = FIRST_PAUSE_MILLIS;
        while (!execution.isTerminateOnly()) {
            dispatcher.collectOutcomes();
            dispatcher.throwFailure();
            try {
                if (round()) {
                    return;
                }
                backoff.succeeded();
            } catch (RuntimeException failure) {
                if (!backoff.pauseAfter(failure)) {
                    throw failure;
                }
            }
            awaitNews(pause);
            pause = Math.min(LONGEST_PAUSE_MILLIS, pause + FIRST_PAUSE_MILLIS);
        }
    }

    /** True when every partition is done. */
    private boolean round() throws TimeoutException {
        List<Partition> unfinished = store.unfinished();
        if (unfinished.isEmpty()) {
            return true;
        }
        if (unfinished.stream().anyMatch(partition -> partition.epoch() > execution.getId())) {
            throw new IllegalStateException("A later execution has taken over step '" + execution.getStepName() + "'");
        }
        if (services.crews().isLeaving()) {
            execution.setTerminateOnly();
            return false;
        }
        checkTimeout();
        // First, so that a manager which wakes to find its job recovered gives no more orders.
        mirror.observe(unfinished);
        if (mirror.refreshIfDue(store::all)) {
            limits = storedLimits.get();
            mirror.show(limits);
        }
        if (takeovers.freeOrphans(unfinished, dispatcher::isLive)) {
            unfinished = store.unfinished();
        }
        takeovers.failIfDeadly(unfinished);
        dispatcher.direct(unfinished, limits);
        return false;
    }

    private void checkTimeout() throws TimeoutException {
        Duration timeout = settings.timeout();
        LocalDateTime started = execution.getJobExecution().getStartTime();
        if (timeout != null
                && started != null
                && started.plus(timeout).isBefore(LocalDateTime.now(ZoneId.systemDefault()))) {
            throw new TimeoutException("The job ran past its timeout of " + timeout);
        }
    }

    /** When this returns, no worker of this execution can commit. */
    private void windDown() throws Exception {
        long deadline = System.nanoTime() + STOP_GRACE.toNanos();
        try {
            while (dispatcher.stopAll() && deadline - System.nanoTime() > 0) {
                awaitNews(LONGEST_PAUSE_MILLIS);
            }
        } finally {
            dispatcher.abandonAll();
        }
        mirror.refresh(Backoff.retry(services.properties().databaseWait(), () -> {
            List<Partition> all = store.all();
            return takeovers.freeAll(all) ? store.all() : all;
        }));
        dispatcher.throwFailure();
    }

    private void awaitNews(long millis) throws InterruptedException {
        if (news.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
            news.drainPermits();
        }
    }
}
