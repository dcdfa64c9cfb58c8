package io.clusterboost.steps.internal.manager;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.PartitionTakeoverEvent;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionStore;
import io.clusterboost.steps.internal.partition.PartitionTaker;
import io.clusterboost.steps.internal.partition.WorkerId;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.dao.DataAccessException;

/** What a manager does about partitions whose workers are gone. */
final class Takeovers {

    private static final Log log = LogFactory.getLog(ParallelStep.class);

    /** A worker that was only cut off needs a moment to find that out and take its death back. */
    private static final Duration APPEAL = Duration.ofSeconds(10);

    private final PartitionTaker taker;
    private final StepExecution execution;
    private final boolean repeatable;
    private final Consumer<PartitionTakeoverEvent> listener;
    private final Map<Integer, Long> suspectSince = new HashMap<>();

    /** @param repeatable whether a chunk that was under way may be done again */
    Takeovers(
            PartitionStore store,
            StepExecution execution,
            boolean repeatable,
            Consumer<PartitionTakeoverEvent> listener) {
        this.taker = new PartitionTaker(store);
        this.execution = execution;
        this.repeatable = repeatable;
        this.listener = listener;
    }

    /** Frees the partitions of crews that are no longer live; true if there were any. */
    boolean freeOrphans(List<Partition> partitions, Predicate<String> crewIsLive) {
        boolean any = false;
        for (Partition partition : partitions) {
            WorkerId owner = partition.owner();
            if (owner != null && partition.isHeldBy(owner) && !crewIsLive.test(owner.crew())) {
                any = true;
                takeOver(partition, owner);
            }
        }
        return any;
    }

    private void takeOver(Partition partition, WorkerId owner) {
        if (!repeatable) {
            throw new IllegalStateException(
                    ("Node %s was lost while it worked on partition %d of step '%s'. The step is"
                                    + " not fenced, so going on could repeat its last chunk."
                                    + " Check that chunk and restart the job, or name the writer's"
                                    + " transaction manager.")
                            .formatted(owner.node(), partition.number(), execution.getStepName()));
        }
        try {
            taker.evict(partition, true).ifPresent(taken -> announce(taken.after(), owner.node()));
        } catch (DataAccessException failure) {
            if (!SqlErrors.isTransient(failure)) {
                throw failure;
            }
            // A session that may not be ended holds up its own partition, and no other.
            log.debug("Partition " + partition.number() + " is tried again in the next round", failure);
        }
    }

    /** Frees what this execution's workers still hold as it ends; true if there was any. */
    boolean freeAll(List<Partition> partitions) {
        List<Partition> held = partitions.stream()
                .filter(partition -> partition.state() == Partition.State.RUNNING)
                .filter(partition -> partition.epoch() == execution.getId())
                .toList();
        held.forEach(partition -> taker.evict(partition, false));
        return !held.isEmpty();
    }

    /** Fails the step rather than let a partition take down one node after another. */
    void failIfDeadly(List<Partition> partitions) {
        List<Partition> suspects =
                partitions.stream().filter(Partition::isSuspect).toList();
        suspectSince.keySet().retainAll(suspects.stream().map(Partition::number).toList());
        for (Partition suspect : suspects) {
            long since = suspectSince.computeIfAbsent(suspect.number(), number -> System.nanoTime());
            if (System.nanoTime() - since > APPEAL.toNanos()) {
                suspects.forEach(each -> taker.take(each, Partition::isSuspect, Partition::pardoned));
                throw new IllegalStateException(("Partition %s of step '%s' lost its node twice without progress, as"
                                + " when a row needs more memory than a node has. It is not tried again until the"
                                + " job is restarted by hand.")
                        .formatted(
                                String.join(
                                        ", ",
                                        suspects.stream()
                                                .map(Takeovers::describe)
                                                .toList()),
                                execution.getStepName()));
            }
        }
    }

    private static String describe(Partition partition) {
        return "%d (after %d rows)"
                .formatted(partition.number(), partition.checkpoint().tally().read());
    }

    private void announce(Partition freed, String lostNode) {
        String stepName = execution.getStepName();
        long rows = freed.checkpoint().tally().read();
        log.warn("Lost node %s: partition %d of step '%s' is taken over after %d committed rows"
                .formatted(lostNode, freed.number(), stepName, rows));
        listener.accept(new PartitionTakeoverEvent(
                execution.getJobExecution().getJobInstance().getJobName(), stepName, freed.number(), lostNode, rows));
    }
}
