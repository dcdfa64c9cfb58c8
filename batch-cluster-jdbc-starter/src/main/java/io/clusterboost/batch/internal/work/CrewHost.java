package io.clusterboost.batch.internal.work;

import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.internal.manager.DefinedStep;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Directive;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/** Runs this node's crews for managers on other nodes. Thread-safe. */
public final class CrewHost {

    private final JobRepository repository;
    private final JobCatalog catalog;
    private final Admission admission;
    private final Map<String, Crew> crews = new ConcurrentHashMap<>();
    private final Semaphore room;

    CrewHost(JobRepository repository, JobCatalog catalog, Admission admission, int mostCrews) {

        this.room = new Semaphore(mostCrews);
        this.repository = repository;
        this.catalog = catalog;
        this.admission = admission;
    }

    /** Returns when the crew has ended. An interrupt means that its manager has gone. */
    public Outcome run(Work.ParallelCrew request) {
        Assignment assignment = request.assignment();
        Optional<String> refusal = admission.refusal(assignment.jobName(), request.requiredVersion());
        if (refusal.isPresent()) {
            return new Outcome.Refused(refusal.get(), true);
        }
        if (!room.tryAcquire()) {
            // The manager asks again in a moment, and meanwhile no thread waits here.
            return new Outcome.Stopped();
        }
        try {
            return serve(assignment);
        } finally {
            room.release();
        }
    }

    /** Answers with this node's slots, or 0 if the crew is not ready. */
    public int direct(String crewId, Directive directive) {
        Crew crew = crews.get(crewId);
        return crew == null ? 0 : crew.direct(directive).join();
    }

    private Outcome serve(Assignment assignment) {
        StepExecution execution = Objects.requireNonNull(repository.getStepExecution(assignment.stepExecutionId()));
        Step step =
                catalog.step(execution.getJobExecution(), assignment.stepName()).orElse(null);
        if (!(step instanceof DefinedStep parallel)) {
            return new Outcome.Refused(
                    "it has no job '%s' with a parallel step '%s'"
                            .formatted(assignment.jobName(), assignment.stepName()),
                    false);
        }
        return awaitEnd(assignment.crewId(), parallel.serve(assignment, execution));
    }

    private Outcome awaitEnd(String crewId, Crew crew) {
        crews.put(crewId, crew);
        try {
            return crew.outcome().get();
        } catch (InterruptedException managerGone) {
            // The workers finish their chunks and free their partitions for the next manager.
            crew.direct(Directive.STOP).join();
            return new Outcome.Stopped();
        } catch (ExecutionException unexpected) {
            return new Outcome.Failed(unexpected);
        } finally {
            crews.remove(crewId);
        }
    }
}
