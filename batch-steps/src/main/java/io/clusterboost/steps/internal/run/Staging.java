package io.clusterboost.steps.internal.run;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.internal.keys.StagingTraits;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.staged.StagedCopy;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.dao.DataAccessException;

/**
 * Decides when a step copies the files of a source that is {@code staged()}. Once there is a copy, this node's own files
 * count only after a failure, when someone may have corrected them. A node that takes a job over may well have another
 * file under the same path. For the manager's thread.
 */
public final class Staging {

    private static final Log log = LogFactory.getLog(ParallelStep.class);

    /** An execution that loses its node cannot store this. */
    private static final String FAILED = "clusterboost.staged.failed";

    private final BoundStep<?, ?> step;
    private final StepExecution execution;
    private final JobRepository repository;
    private final BooleanSupplier stopped;
    private final Optional<? extends StagingTraits<?>> traits;
    private boolean mayBeCorrected;

    public Staging(BoundStep<?, ?> step, StepExecution execution, JobRepository repository, BooleanSupplier stopped) {
        this.step = step;
        this.execution = execution;
        this.repository = repository;
        this.stopped = stopped;
        this.traits = step.source().traits().staging();
        this.mayBeCorrected = execution.getExecutionContext().remove(FAILED) != null;
    }

    /** @param leaveTrace stores the execution's run, by which the clean-up finds the copy */
    void beforePlanning(Runnable leaveTrace) {
        if (traits.isPresent() && (copy().isEmpty() || isCorrected())) {
            leaveTrace.run();
            stage();
        }
    }

    /** @param mayStartOver whether the run has shown none of its rows */
    void beforeRestart(boolean mayStartOver) {
        if (!isCorrected()) {
            return;
        }
        if (!mayStartOver) {
            throw new BadDataException(step.source().describe() + " differs from the staged copy that this run began"
                    + " with. Put that file back, remove this one to go on with the copy, or start a new run.");
        }
        stage();
    }

    /** Call when the step fails by itself. */
    public void fail() {
        if (traits.isPresent()) {
            execution.getExecutionContext().put(FAILED, true);
        }
    }

    /** Call when the step has done all its work. */
    public void complete() {
        try {
            StagedCopy.notedIn(execution, step.target().sql()).ifPresent(StagedCopy::deleteAllOfRun);
        } catch (DataAccessException failure) {
            log.info("The staged copy of %s stays until the next clean-up: %s"
                    .formatted(step.source().describe(), failure));
        }
    }

    private Optional<StagedCopy> copy() {
        return StagedCopy.notedIn(execution, step.target().sql()).filter(StagedCopy::exists);
    }

    private boolean isCorrected() {
        try {
            mayBeCorrected = mayBeCorrected
                    && traits.isPresent()
                    && copy().filter(copy ->
                                    copy.differsFrom(traits.get().originals().get()))
                            .isPresent();
        } catch (BadDataException | UncheckedIOException notHere) {
            log.debug("The step goes on with its staged copy", notHere);
            mayBeCorrected = false;
        }
        return mayBeCorrected;
    }

    private void stage() {
        Optional<StagedCopy> replaced = copy();
        StagedCopy copy = StagedCopy.of(
                execution,
                step.target().sql(),
                new RunContext(execution).runId().orElseThrow());
        copy.write(traits.orElseThrow().originals().get(), () -> {
            if (stopped.getAsBoolean()) {
                throw new CancellationException("Step '" + execution.getStepName() + "' was stopped");
            }
        });
        copy.noteIn(execution);
        mayBeCorrected = false;
        repository.updateExecutionContext(execution);
        replaced.ifPresent(StagedCopy::delete);
    }
}
