package io.clusterboost.batch.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.batch.JobGivenUpEvent;
import io.clusterboost.batch.JobResumedEvent;
import io.clusterboost.steps.PartitionTakeoverEvent;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.beans.factory.support.StaticListableBeanFactory;

class ClusterJobMetersTest {

    @Test
    void countsTakeoversAndJobsThatAreGivenUp() {
        MeterRegistry meters = new SimpleMeterRegistry();
        StaticListableBeanFactory beans = new StaticListableBeanFactory();
        beans.addBean("meters", meters);
        ClusterJobMetersAutoConfiguration counts = new ClusterJobMetersAutoConfiguration(
                beans.getBeanProvider(MeterRegistry.class), beans.getBeanProvider(Job.class));

        counts.count(new PartitionTakeoverEvent("billing", "invoice", 1, "a", 0));
        counts.count(new PartitionTakeoverEvent("billing", "invoice", 2, "a", 0));
        counts.count(new JobResumedEvent("billing", 1, 2, "a"));
        counts.count(new JobGivenUpEvent("billing", 2, "too old"));

        assertThat(meters.counter("clusterboost.takeovers", "job.name", "billing", "of", "partition")
                        .count())
                .isEqualTo(2);
        assertThat(meters.counter("clusterboost.takeovers", "job.name", "billing", "of", "job")
                        .count())
                .isOne();
        assertThat(meters.counter("clusterboost.jobs", "job.name", "billing", "status", "FAILED")
                        .count())
                .isOne();
    }
}
