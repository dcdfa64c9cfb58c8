package io.clusterboost.steps;

import io.clusterboost.steps.internal.partition.RunContext;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.AbstractStep;
import org.springframework.batch.core.step.StepExecution;

/**
 * A step that divides its input into partitions and works on them with every free slot of this node, or of the cluster.
 * Each chunk commits together with its checkpoint in the target database, so a restart, on any node, goes on from
 * there. Rows are written in no particular order, unless the step is sequential. Thread-safe: several job instances may
 * run one step at once.
 */
public abstract class ParallelStep extends AbstractStep {

    /** The exit code of a copy that has lost its snapshot, and has read the rest of its rows under a later one. */
    public static final String ACROSS_SNAPSHOTS = "COMPLETED_ACROSS_SNAPSHOTS";

    /** Only {@link ParallelSteps} makes parallel steps. */
    protected ParallelStep(JobRepository repository) {
        super(repository);
    }

    /** Whether this execution of a parallel step, cut short at any point, can be run again with no row doubled. */
    public static boolean isFenced(StepExecution execution) {
        return new RunContext(execution).isFenced();
    }

    /** Whether this very execution got as far as its workers, from where each partition counts its own deaths. */
    public static boolean tookCharge(StepExecution execution) {
        return new RunContext(execution).isInCharge();
    }

    /** Whether this execution of a parallel step, or one that it continues, has let workers start. */
    public static boolean hasBegun(StepExecution execution) {
        return new RunContext(execution).isPlanned();
    }
}
