package io.clusterboost.steps;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.spi.Nodes;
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
record StepServices(
        JobRepository jobRepository,
        Targets targets,
        LocalCrews crews,
        Turns turns,
        JobClock jobClock,
        Supplier<Nodes> nodes,
        StepProperties properties,
        ApplicationEventPublisher events,
        Supplier<ObservationRegistry> observations) {

    /** Call within the step's and the job's scope. */
    BoundStep<?, ?> bind(StepDefinition definition, StepExecution execution) {
        JobExecution job = execution.getJobExecution();
        ChunkWatch watch =
                new ChunkWatch(observations.get(), job.getJobInstance().getJobName(), definition.name());
        new PartChecks(definition.name()).check(definition.pipeline().totals(), job.getJobParameters());
        return Backoff.retry(
                properties.databaseWait(),
                () -> BoundStep.of(definition, definition.pipeline(), new JobValues(job), targets, watch));
    }
}
