package io.clusterboost.steps.internal.manager;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.readers.Range;
import io.clusterboost.steps.Limits;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.call.CallSteering;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.pause.PauseWatch;
import io.clusterboost.steps.internal.report.RunRecord;
import io.clusterboost.steps.internal.report.StepMirror;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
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
    private static final int STEPS_AT_FULL_PACE = 2;
    private static final Duration STOP_GRACE = Duration.ofSeconds(15);

    private final StepExecution execution;
    private final StepServices services;
    private final JdbcPartitionStore store;
    private final StepMirror mirror;
    private final Dispatcher dispatcher;
    private final Takeovers takeovers;
    private final PauseWatch pauses;
    private final CallSteering calls;
    private final StepSends sends;
    private final Supplier<Limits> storedLimits;
    private final Semaphore news = new Semaphore(0);
    private final boolean interruptible;
    private Limits limits;
    private List<Range> aheadAtStartOfTurn = List.of();
    private boolean handingOver;

    StepSupervisor(
            BoundStep<?, ?> step,
            StepExecution execution,
            StepServices services,
            JdbcPartitionStore store,
            StepMirror mirror,
            StepSends sends,
            boolean restarted) {
        this.sends = sends;
        this.execution = execution;
        this.services = services;
        StepProperties.Job settings = services.properties()
                .job(execution.getJobExecution().getJobInstance().getJobName());
        // The parts of a step with one partition may keep state from its first row to its last.
        // A snapshot would age, and keep its connection, while its step waits.
        this.interruptible =
                step.divisible() && !step.source().traits().keepsState() && !new RunContext(execution).hasSnapshot();
        this.store = store;
        this.mirror = mirror;
        this.pauses = new PauseWatch(step.definition().pauseChecks());
        String runId = new RunContext(execution).runId().orElseThrow();
        Limits configured = new Limits(settings.rowsPerSecond(), settings.maxPartitions());
        this.calls = new CallSteering(step, execution, settings);
        this.storedLimits =
                () -> calls.completed(step.target().runs().limits(runId).orElse(configured));
        this.limits = restarted
                ? Backoff.retry(services.properties().databaseWait(), storedLimits)
                : calls.completed(configured);
        mirror.show(limits);
        steerWithoutCrews();
        this.dispatcher = new Dispatcher(
                execution,
                services,
                (assignment, partitions) ->
                        services.crews().start(assignment, execution, step, partitions, news::release),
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

    void superviseToEnd(StepTurn turn) throws Exception {
        try {
            supervise(turn);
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

    private void supervise(StepTurn turn) throws Exception {
        Backoff backoff = new Backoff(services.properties().databaseWait());
        long pause = FIRST_PAUSE_MILLIS;
        while (!execution.isTerminateOnly()) {
            dispatcher.collectOutcomes();
            dispatcher.throwFailure();
            sends.throwFailure();
            try {
                if (round(turn)) {
                    return;
                }
                backoff.succeeded();
            } catch (RuntimeException failure) {
                if (!backoff.pauseAfter(failure)) {
                    throw failure;
                }
            }
            awaitNews(pause * slowdown());
            pause = Math.min(LONGEST_PAUSE_MILLIS, pause + FIRST_PAUSE_MILLIS);
        }
    }

    /** For a step whose partitions are done: follows its limits and a stop until its last event is delivered. */
    void superviseSends(StepTurn turn) throws Exception {
        Duration patience = services.properties().databaseWait();
        try (sends) {
            while (turn.mayGoOn() && !sends.awaitRest(Duration.ofMillis(LONGEST_PAUSE_MILLIS))) {
                Backoff.retry(patience, () -> mirror.refreshIfDue(this::steerAndList, slowdown()));
            }
        }
        mirror.refresh(Backoff.retry(patience, this::steerAndList));
    }

    /** True when every partition is done. */
    private boolean round(StepTurn turn) throws InterruptedException {
        List<Partition> unfinished = store.unfinished();
        if (unfinished.isEmpty()) {
            return true;
        }
        if (unfinished.stream().anyMatch(partition -> partition.epoch() > execution.getId())) {
            throw new IllegalStateException("A later execution has taken over step '" + execution.getStepName() + "'");
        }
        if (!turn.mayGoOn()) {
            return false;
        }
        // First, so that a manager which wakes to find its job recovered gives no more orders.
        mirror.observe(unfinished);
        Optional<String> pause = pauses.reason();
        showPause(pause.orElse(""));
        mirror.refreshIfDue(this::steerAndList, slowdown());
        if (takeovers.freeOrphans(unfinished, dispatcher::isLive)) {
            unfinished = store.unfinished();
        }
        takeovers.failIfDeadly(unfinished);
        handingOver = handingOver || (hasAdvancedInTurn(unfinished) && interruptible && turn.isOver());
        if (handingOver) {
            handOver(turn, unfinished);
        } else if (pause.isPresent()) {
            dispatcher.standDown();
        } else {
            dispatcher.direct(unfinished, limits);
        }
        return false;
    }

    private void showPause(String reason) {
        new RunRecord(execution.getExecutionContext()).note("Paused", reason);
    }

    private List<Partition> steerAndList() {
        limits = storedLimits.get();
        mirror.show(limits);
        mirror.show(calls.steer(limits, dispatcher::isLive));
        return store.all();
    }

    private void steerWithoutCrews() {
        mirror.show(Backoff.retry(services.properties().databaseWait(), () -> calls.steer(limits, crew -> false)));
    }

    /** Workers forget their failed tries with the turn, so only a step that gets on may start afresh. */
    private boolean hasAdvancedInTurn(List<Partition> unfinished) {
        List<Range> ahead = unfinished.stream()
                .map(partition -> partition.checkpoint().range())
                .toList();
        if (aheadAtStartOfTurn.isEmpty()) {
            aheadAtStartOfTurn = ahead;
        }
        return !ahead.equals(aheadAtStartOfTurn);
    }

    /** Lets the open chunks commit, ends the crews, and then waits for another turn. Each round takes it a stage on. */
    private void handOver(StepTurn turn, List<Partition> unfinished) throws InterruptedException {
        if (unfinished.stream().anyMatch(partition -> partition.state() == Partition.State.RUNNING)) {
            dispatcher.standDown();
        } else if (!dispatcher.stopAll()) {
            handingOver = false;
            aheadAtStartOfTurn = List.of();
            // A failure must not wait for the next turn.
            if (!dispatcher.hasFailure()) {
                turn.await();
            }
        }
    }

    /** The more steps this node manages, the less often each one polls. */
    private int slowdown() {
        return Math.max(1, services.turns().held() / STEPS_AT_FULL_PACE);
    }

    /** When this returns, no worker of this execution can commit. */
    private void windDown() throws Exception {
        showPause("");
        long deadline = System.nanoTime() + STOP_GRACE.toNanos();
        try {
            while (dispatcher.stopAll() && deadline - System.nanoTime() > 0) {
                awaitNews(LONGEST_PAUSE_MILLIS);
            }
        } finally {
            dispatcher.abandonAll();
        }
        steerWithoutCrews();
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
