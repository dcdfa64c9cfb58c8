package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.internal.secrets.SecretHistory;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A job hands its secret to a task, which throws it. */
class AuditSecretsIT {

    private static final AdminServer server = AdminServer.start(
            List.of(Calling.class, Login.class),
            "cluster.enabled=true",
            "cluster.name=audit-secrets",
            "batch.cluster.history-retention=1h");

    static class Login implements ClusterTask<String, String> {

        @Override
        public String run(String text) {
            throw new IllegalStateException(text);
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class Calling {

        @Bean
        Job calling(JobRepository repository, Cluster cluster) {
            return new JobBuilder("calling", repository)
                    .start(new StepBuilder("call", repository)
                            .tasklet((contribution, chunk) -> {
                                var given = chunk.getStepContext().getJobParameters();
                                String padding = (String) given.get("padding");
                                cluster.track(padding)
                                        .runBean(
                                                Login.class,
                                                ".".repeat(Integer.parseInt(padding)) + given.get("password"));
                                return RepeatStatus.FINISHED;
                            })
                            .build())
                    .build();
        }
    }

    @AfterAll
    static void close() {
        server.close();
    }

    /** The second message is cut off within the secret. */
    @ParameterizedTest
    @ValueSource(ints = {3, 7992})
    void theAuditMasksIt(int padding) {
        server.run("calling", "{\"password\": \"hunter2-and-more\", \"padding\": \"" + padding + "\"}", "FAILED");

        assertThat(server.get("/audit?trackingId=" + padding).body())
                .contains("..." + Secrets.MASK)
                .doesNotContain("hunter2");
    }

    @Test
    void noMaskIsClaimedForATimeWhoseJobsMayBeDeleted() {
        assertThat(server.bean(SecretHistory.class).reaches(Instant.now().minus(Duration.ofHours(2))))
                .isFalse();
    }
}
