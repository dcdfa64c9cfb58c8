package io.clusterboost.steps.internal.manager;

import io.clusterboost.jdbc.internal.snapshot.SnapshotLostException;
import io.clusterboost.steps.Limits;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.order.OrderMatters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Directive;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;

/** Keeps a crew on every node that can serve a step, and tells each how many workers to run and what to split. */
final class Dispatcher {

    private static final Log log = LogFactory.getLog(ParallelStep.class);

    private static final String LOCAL = NodeRefusals.LOCAL;

    /** A step that one node finishes sooner than this is not worth a call to the others. */
    private static final long SMALL_STEP_NANOS = Duration.ofMillis(200).toNanos();

    private final StepExecution execution;
    private final Nodes nodes;
    private final int localSlots;

    /** Is told how many partitions are unfinished. */
    private final BiFunction<Assignment, Integer, Crew> localCrew;

    private final Runnable onOutcome;
    private final NodeRefusals roster;
    private final Map<String, DirectedCrew> postings = new LinkedHashMap<>();
    private final long started = System.nanoTime();
    private @Nullable Throwable failure;
    private int splitTurn;

    Dispatcher(
            StepExecution execution,
            StepServices services,
            BiFunction<Assignment, Integer, Crew> localCrew,
            Runnable onOutcome) {

        this.execution = execution;
        this.nodes = services.nodes().get();
        this.localSlots = services.crews().slots();

        this.localCrew = localCrew;
        this.onOutcome = onOutcome;
        this.roster = new NodeRefusals(execution.getStepName(), nodes);
    }

    boolean isLive(String crewId) {
        return postings.values().stream().anyMatch(posting -> posting.crewId().equals(crewId));
    }

    /** Forgets the crews that have ended, and those whose node has gone. */
    void collectOutcomes() {
        List<String> present = nodes.peers().stream().map(Nodes.Peer::id).toList();
        postings.entrySet().removeIf(entry -> {
            DirectedCrew posting = entry.getValue();
            if (posting.crew().outcome().isDone()) {
                record(entry.getKey(), posting);
                return true;
            }
            boolean gone = !entry.getKey().equals(LOCAL) && !present.contains(entry.getKey());
            if (gone) {
                posting.crew().abandon();
            }
            return gone;
        });
    }

    private void record(String nodeId, DirectedCrew posting) {
        Outcome outcome = posting.crew()
                .outcome()
                .exceptionally(lost -> {
                    log.debug("Lost the crew on " + posting.nodeName(), lost);
                    return new Outcome.Stopped();
                })
                .join();
        if (outcome instanceof Outcome.Failed failed && failure == null) {
            failure = failed.cause();
        } else if (outcome instanceof Outcome.OutOfOrder found && failure == null) {
            failure = new OrderMatters(found.reason(), found.table(), found.ownSource());
        } else if (outcome instanceof Outcome.SnapshotLost lost && failure == null) {
            failure = new SnapshotLostException(lost.reason());
        }
        roster.ended(nodeId, posting.nodeName(), outcome);
    }

    boolean hasFailure() {
        return failure != null;
    }

    /** Throws what a worker threw, as it was. */
    void throwFailure() throws Exception {
        if (failure instanceof Exception exception) {
            throw exception;
        }
        if (failure != null) {
            throw new IllegalStateException("A worker failed: " + failure, failure);
        }
    }

    void direct(List<Partition> unfinished, Limits limits) {
        startCrews(unfinished.size(), limits);
        int workers = allowWorkers(Objects.requireNonNullElse(limits.maxPartitions(), Integer.MAX_VALUE));
        roster.check(!postings.isEmpty()).ifPresent(reasons -> {
            throw new IllegalStateException(reasons);
        });
        long waiting = unfinished.stream()
                .filter(each -> each.isClaimable(execution.getId()))
                .count();
        List<Partition> running = new ArrayList<>(unfinished);
        running.removeIf(each -> each.state() != Partition.State.RUNNING);
        // Owners decline when little is left, so the requests go round.
        Collections.rotate(running, splitTurn++);
        List<Partition> toSplit =
                running.subList(0, (int) Math.max(0, Math.min(running.size(), workers - running.size() - waiting)));
        double rate = Objects.requireNonNullElse(limits.rowsPerSecond(), 0.0)
                / Math.max(1, Math.min(workers, unfinished.size()));
        for (DirectedCrew posting : postings.values()) {
            boolean hasIdle = running.stream().filter(posting::holds).count() < posting.workers();
            List<Integer> split = toSplit.stream()
                    .filter(posting::holds)
                    .map(Partition::number)
                    .toList();
            posting.direct(holdsWorkers(limits), rate, split, hasIdle && waiting > 0);
        }
    }

    /** Has every worker finish its chunk and free its partition. */
    void standDown() {
        allowWorkers(0);
        postings.values().forEach(posting -> posting.direct(true, 0, List.of(), false));
    }

    /** Asks every crew to stop; true while any has yet to. */
    boolean stopAll() {
        collectOutcomes();
        postings.values().forEach(DirectedCrew::stop);
        return !postings.isEmpty();
    }

    void abandonAll() {
        postings.values().forEach(posting -> posting.crew().abandon());
        postings.clear();
    }

    private void startCrews(int partitions, Limits limits) {
        post(LOCAL, nodes.localName(), limits, assignment -> localCrew.apply(assignment, partitions));
        if (new RunContext(execution).isBoundToManager()) {
            return;
        }
        if (partitions > localSlots || !postings.containsKey(LOCAL) || System.nanoTime() - started > SMALL_STEP_NANOS) {
            nodes.peers()
                    .forEach(peer -> post(peer.id(), peer.name(), limits, assignment -> nodes.start(peer, assignment)));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome itself is read in collectOutcomes.
    private void post(String nodeId, String nodeName, Limits limits, Function<Assignment, Crew> start) {
        if (postings.containsKey(nodeId) || !roster.mayAsk(nodeId)) {
            return;
        }
        // With no limit to share out, a crew can start before its slots are known.
        Assignment assignment = new Assignment(
                UUID.randomUUID().toString(),
                execution.getJobExecution().getJobInstance().getJobName(),
                execution.getStepName(),
                execution.getId(),
                new Directive(holdsWorkers(limits) ? 0 : Integer.MAX_VALUE, 0, List.of(), false));
        Crew crew = start.apply(assignment);
        crew.outcome().whenComplete((outcome, lost) -> onOutcome.run());
        postings.put(nodeId, new DirectedCrew(assignment.crewId(), nodeName, crew));
    }

    /**
     * Hands out workers in turn up to the limit. It takes one back only if that is lowered, so the limit always holds.
     */
    private int allowWorkers(int limit) {
        int allowed = postings.values().stream().mapToInt(DirectedCrew::workers).sum();
        for (; allowed > limit; allowed--) {
            Collections.max(postings.values(), Comparator.comparingInt(DirectedCrew::workers))
                    .shrink();
        }
        for (int before = -1; before < allowed; ) {
            before = allowed;
            for (DirectedCrew posting : postings.values()) {
                allowed += allowed < limit && posting.grow() ? 1 : 0;
            }
        }
        return allowed;
    }

    /** The crews divide the limits on calls among themselves. */
    private static boolean holdsWorkers(Limits limits) {
        return limits.rowsPerSecond() != null || limits.maxPartitions() != null;
    }
}
