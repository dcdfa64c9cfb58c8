package io.clusterboost.batch;

import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.ignite.Unaudited;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Crew;
import io.clusterboost.steps.spi.Directive;
import io.clusterboost.steps.spi.JobCatalog;
import io.clusterboost.steps.spi.Outcome;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/** Runs this node's crew for a manager on another node. */
@Unaudited
final class CrewTask implements ClusterTask<CrewTask.Request, Reply> {

    record Request(Assignment assignment, @Nullable String requiredVersion) {}

    private final JobRepository repository;
    private final JobCatalog catalog;
    private final Admission admission;
    private final DirectiveTask directives;
    private final Semaphore room;

    CrewTask(
            JobRepository repository,
            JobCatalog catalog,
            Admission admission,
            DirectiveTask directives,
            int mostCrews) {
        this.room = new Semaphore(mostCrews);
        this.repository = repository;
        this.catalog = catalog;
        this.admission = admission;
        this.directives = directives;
    }

    @Override
    public Reply run(Request request) {
        Assignment assignment = request.assignment();
        Optional<String> refusal = admission.refusal(assignment.jobName(), request.requiredVersion());
        if (refusal.isPresent()) {
            return Reply.of(new Outcome.Refused(refusal.get(), true));
        }
        if (!room.tryAcquire()) {
            // The manager asks again in a moment, and meanwhile no thread waits here.
            return Reply.of(new Outcome.Stopped());
        }
        try {
            return serve(assignment);
        } finally {
            room.release();
        }
    }

    private Reply serve(Assignment assignment) {
        StepExecution execution = Objects.requireNonNull(repository.getStepExecution(assignment.stepExecutionId()));
        Step step =
                catalog.step(execution.getJobExecution(), assignment.stepName()).orElse(null);
        if (!(step instanceof ParallelStep parallel)) {
            return Reply.of(new Outcome.Refused(
                    "it has no job '%s' with a parallel step '%s'"
                            .formatted(assignment.jobName(), assignment.stepName()),
                    false));
        }
        return Reply.of(awaitEnd(assignment.crewId(), parallel.serve(assignment, execution)));
    }

    private Outcome awaitEnd(String crewId, Crew crew) {
        directives.register(crewId, crew);
        try {
            return crew.outcome().get();
        } catch (InterruptedException managerGone) {
            // The workers finish their chunks and free their partitions for the next manager.
            crew.direct(Directive.STOP).join();
            return new Outcome.Stopped();
        } catch (ExecutionException unexpected) {
            return new Outcome.Failed(unexpected);
        } finally {
            directives.unregister(crewId);
        }
    }
}
