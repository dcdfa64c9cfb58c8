package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.BatchClusterAutoConfiguration;
import io.clusterboost.batch.JobGivenUpEvent;
import io.clusterboost.batch.JobResumedEvent;
import io.clusterboost.steps.PartitionTakeoverEvent;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import org.springframework.batch.core.job.Job;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;

/** Counts what the loss of a node does to jobs, on the node that deals with it. */
@AutoConfiguration(after = BatchClusterAutoConfiguration.class)
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean(BatchClusterAutoConfiguration.class)
final class ClusterJobMetersAutoConfiguration {

    private final ObjectProvider<MeterRegistry> registry;
    private final ObjectProvider<Job> jobs;

    ClusterJobMetersAutoConfiguration(ObjectProvider<MeterRegistry> registry, ObjectProvider<Job> jobs) {
        this.registry = registry;
        this.jobs = jobs;
    }

    /** A monitor sees no increase in a counter that first appears at one. */
    @EventListener(ContextRefreshedEvent.class)
    void startAtZero() {
        registry.ifUnique(present -> jobs.forEach(job -> {
            takeovers(job.getName(), "partition");
            takeovers(job.getName(), "job");
            failures(job.getName());
        }));
    }

    @EventListener
    void count(PartitionTakeoverEvent event) {
        takeovers(event.jobName(), "partition").increment();
    }

    @EventListener
    void count(JobResumedEvent event) {
        takeovers(event.jobName(), "job").increment();
    }

    /** Its own node never saw it end. */
    @EventListener
    void count(JobGivenUpEvent event) {
        failures(event.jobName()).increment();
    }

    private Counter takeovers(String job, String of) {
        return meters().counter("clusterboost.takeovers", "job.name", job, "of", of);
    }

    private Counter failures(String job) {
        return meters().counter("clusterboost.jobs", "job.name", job, "status", "FAILED");
    }

    private MeterRegistry meters() {
        return registry.getIfUnique(CompositeMeterRegistry::new);
    }
}
