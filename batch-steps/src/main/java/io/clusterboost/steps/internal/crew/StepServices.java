package io.clusterboost.steps.internal.crew;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.StepProperties;
import io.clusterboost.steps.internal.chunk.ChunkObservation;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.PartChecks;
import io.clusterboost.steps.internal.definition.StepDefinition;
import io.clusterboost.steps.internal.output.Targets;
import io.micrometer.observation.ObservationRegistry;
import java.util.function.Supplier;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.context.ApplicationEventPublisher;

/**
 * What all parallel steps of one application share.
 *
 * @param nodes found late, as a cluster needs the application's jobs
 */
public record StepServices(
        JobRepository jobRepository,
        Targets targets,
        LocalCrews crews,
        Turns turns,

        Supplier<Nodes> nodes,
        StepProperties properties,
        ApplicationEventPublisher events,
        Supplier<ObservationRegistry> observations) {

    /** Call within the step's and the job's scope. */
    public BoundStep<?, ?> bind(StepDefinition definition, StepExecution execution) {
        JobExecution job = execution.getJobExecution();
        ChunkObservation watch =
                new ChunkObservation(observations.get(), job.getJobInstance().getJobName(), definition.name());
        new PartChecks(definition.name()).check(definition.pipeline().totals(), job.getJobParameters());
        return Backoff.retry(
                properties.databaseWait(),
                () -> BoundStep.of(definition, definition.pipeline(), execution, targets, watch));
    }
}
