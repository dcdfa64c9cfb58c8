package io.clusterboost.steps.internal.snapshot;

import io.clusterboost.jdbc.internal.snapshot.Snapshot;
import io.clusterboost.jdbc.internal.snapshot.SnapshotLostException;
import io.clusterboost.jdbc.internal.snapshot.SnapshotSite;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.SnapshotTraits;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.snapshot.SnapshotFacts.Point;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;

/** The manager's hold on the point in time that one step execution reads. For the manager's thread. */
public final class StepSnapshot {

    private static final Log log = LogFactory.getLog(ParallelStep.class);
    private static final int MOST_LOSSES = 3;
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(20);

    private final BoundStep<?, ?> step;
    private final StepExecution execution;
    private final NodeSnapshots node;
    private final BooleanSupplier stopped;
    private final SnapshotNeed need;
    private final Optional<? extends SnapshotTraits<?>> traits;

    private @Nullable Snapshot held;
    private SnapshotFacts facts = SnapshotFacts.NONE;
    private String workTable = "";
    private String lostName = "";
    private int losses;

    /** @param stopped asked while the step waits for a connection to hold a snapshot on */
    public StepSnapshot(BoundStep<?, ?> step, StepExecution execution, NodeSnapshots node, BooleanSupplier stopped) {
        this.step = step;
        this.execution = execution;
        this.node = node;
        this.stopped = stopped;
        this.need = new SnapshotNeed(step);
        this.traits = step.source().traits().snapshots();
        // A manager that was lost has left its own.
        new RunContext(execution).holdsNoSnapshot();
        if (need.isSink() && step.source().traits().lacksSnapshot()) {
            throw refusal("entities are read chunk by chunk", " Otherwise read their table with read.table(...).");
        }
    }

    /**
     * Divides the source as it is at a new point in time, if the step needs one.
     *
     * @param leaveTrace stores the execution's context and its run, by which the clean-up finds a work table
     */
    public Plan plan(Function<Source<?>, Plan> divide, Runnable leaveTrace) {
        end();
        facts = SnapshotFacts.NONE;
        if (has(SnapshotChoice.WORK_TABLE)) {
            workTable = node.workTables().add(execution, traits.orElseThrow().dataSource());
            leaveTrace.run();
            facts = facts.then("", Point.now(0));
            try {
                return divide.apply(traits.orElseThrow().copiedTo(workTable, node.side()));
            } catch (RuntimeException unplanned) {
                node.workTables().drop(List.of(workTable), traits.orElseThrow().dataSource());
                throw unplanned;
            }
        }
        if (!has(SnapshotChoice.BY_STEP)) {
            return divide.apply(step.source());
        }
        Plan plan = divide.apply(need.isLikely() ? take("", 0) : step.source());
        if (!need.existsFor(plan.settings())) {
            end();
            facts = SnapshotFacts.NONE;
            return plan;
        }
        return need.isLikely() ? plan : divide.apply(take("", 0));
    }

    /** Call once the plan is stored. The work tables of earlier plans are then of no more use. */
    public void planStored() {
        node.workTables().dropAllBut(workTable, execution, step.source());
    }

    public PlanFacts notedIn(PlanFacts others) {
        return facts.addTo(others);
    }

    /** Joins the snapshot of an earlier manager if it is still held. False if the run must start over without it. */
    public boolean rejoin(RunStore.StoredPlan plan, List<Partition> partitions) {
        facts = SnapshotFacts.in(plan.facts());
        String name = facts.name();
        if (held != null && !held.name().equals(name)) {
            end();
        }
        if (held == null && !name.isEmpty() && !name.equals(lostName)) {
            held = node.enter(name, () -> site(plan.settings())).orElse(null);
            if (held == null) {
                site(plan.settings()).ifPresent(site -> site.end(name));
            }
        }
        if (held != null || !has(SnapshotChoice.BY_STEP) || plan.isPublished() || areDone(partitions)) {
            return true;
        }
        return !need.isSink() && (name.isEmpty() || Partition.sumOf(partitions).read() > 0);
    }

    /** The facts of a run that goes on. A copy cannot take its rows back, so it goes on under a new snapshot. */
    public PlanFacts resumed(RunStore.StoredPlan plan, PlanFacts others, List<Partition> partitions) {
        facts = SnapshotFacts.in(plan.facts());
        if (facts.name().isEmpty() || areDone(partitions)) {
            return others;
        }
        if (has(SnapshotChoice.LIVE)) {
            end();
            facts = SnapshotFacts.live("the source was made live() during the run");
        } else if (held == null) {
            long read = Partition.sumOf(partitions).read();
            losses = read > facts.last().rowsBefore() ? 0 : losses;
            take(plan.settings(), read);
        }
        return notedIn(others);
    }

    private static boolean areDone(List<Partition> partitions) {
        return partitions.stream().allMatch(partition -> partition.state() == Partition.State.DONE);
    }

    /** The source under a new snapshot, or as it is where there can be none. */
    private Source<?> take(String settings, long rowsBefore) {
        Optional<SnapshotSite> site = site(settings);
        Optional<String> obstacle = site.isEmpty()
                ? Optional.of("the library takes no snapshots of this database")
                : site.get().obstacle();
        if (obstacle.isEmpty()) {
            Snapshot taken = node.enter(awaitRoom(site.orElseThrow()));
            held = taken;
            facts = facts.then(taken.name(), Point.now(rowsBefore));
            return NodeSnapshots.at(step, taken).source();
        }
        if (need.isSink()) {
            throw refusal(obstacle.get(), site.isEmpty() ? "" : " Otherwise add snapshot().");
        }
        facts = SnapshotFacts.live(obstacle.get());
        return step.source();
    }

    private IllegalStateException refusal(String reason, String otherRemedy) {
        return new IllegalStateException(
                "Step '%s' cannot read %s at one point in time, because %s. If its rows do not change meanwhile, add live() to the source.%s"
                        .formatted(execution.getStepName(), step.source().describe(), reason, otherRemedy));
    }

    private Snapshot awaitRoom(SnapshotSite site) {
        while (true) {
            Optional<Snapshot> taken = site.take();
            if (taken.isPresent()) {
                return taken.get();
            }
            if (stopped.getAsBoolean() || Thread.currentThread().isInterrupted()) {
                throw new CancellationException("Step '" + execution.getStepName() + "' was stopped");
            }
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        }
    }

    public boolean isHeld() {
        return held != null;
    }

    /** Tells the report, the dashboard and the rest of the manager how the run reads. */
    public void show() {
        new SnapshotReport(step, execution, facts).note();
        if (held != null) {
            new RunContext(execution).holdsSnapshot(facts.last().time(), held.isShared());
        }
    }

    /** Readies the step for another snapshot, or fails it if it has lost too many. */
    public void lose(SnapshotLostException loss) {
        lostName = facts.name();
        end();
        String what = "Step '%s' has lost its snapshot of %s"
                .formatted(execution.getStepName(), step.source().describe());
        if (++losses >= MOST_LOSSES) {
            throw new IllegalStateException(
                    "%s %d times, the last time because %s. Add snapshot() to the source, which keeps its rows in a table."
                            .formatted(what, losses, loss.getMessage()));
        }
        log.warn("%s, because %s. It %s under a new one."
                .formatted(what, loss.getMessage(), need.isSink() ? "starts over" : "goes on"));
    }

    /** Call when the step has done all its work. */
    public void complete() {
        new SnapshotReport(step, execution, facts).conclude();
        if (node.workTables().drop(execution, step.source())) {
            WorkTables.strikeOff(execution);
        }
    }

    /** Has all nodes let go. */
    public void end() {
        letGo().ifPresent(Snapshot::end);
    }

    /**
     * Call as the execution ends, in whichever way.
     *
     * @param handingOver whether another node is to go on with the step
     */
    public void close(boolean handingOver) {
        if (held != null && held.isShared() && (handingOver || !isInCharge())) {
            letGo();
        } else {
            end();
        }
    }

    /** A manager that wakes up after its job was recovered must leave its successor's snapshot alone. */
    private boolean isInCharge() {
        try {
            return new RunContext(execution)
                    .runId()
                    .map(run -> !step.target().runs().isTakenOver(run, execution.getId()))
                    .orElse(true);
        } catch (RuntimeException outage) {
            log.debug("The snapshot is left to end by itself", outage);
            return false;
        }
    }

    private Optional<Snapshot> letGo() {
        Optional<Snapshot> last = Optional.ofNullable(held);
        held = null;
        last.ifPresent(node::leave);
        new RunContext(execution).holdsNoSnapshot();
        return last;
    }

    private Optional<SnapshotSite> site(String settings) {
        return traits.flatMap(found -> found.site(settings, node.side()));
    }

    private boolean has(SnapshotChoice choice) {
        return traits.filter(found -> found.choice() == choice).isPresent();
    }
}
