package io.clusterboost.steps;

import io.clusterboost.steps.spi.Nodes;
import io.micrometer.observation.ObservationRegistry;
import java.util.function.Supplier;
import org.springframework.batch.core.repository.JobRepository;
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
        Supplier<ObservationRegistry> observations) {}
