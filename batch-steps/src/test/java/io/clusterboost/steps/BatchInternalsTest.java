package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.batch.BatchInternals;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.support.CompositeItemWriter;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.core.OverridingClassLoader;
import org.springframework.core.io.DefaultResourceLoader;

/** Here and not beside the class, whose module has no Spring Batch. */
class BatchInternalsTest {

    interface LaterRepository extends JobRepository {
        void update(StepExecution step, boolean withContext);
    }

    interface LaterOperator extends JobOperator {
        void pause(JobExecution execution);
    }

    @Test
    void theReleaseThatWeBuildWithIsKnown() {
        assertThatNoException().isThrownBy(() -> {
            BatchInternals.requireFields(getClass().getClassLoader());
            BatchInternals.requireKnownRepository(JobRepository.class);
            BatchInternals.requireKnownOperator(JobOperator.class);
        });
    }

    @Test
    void aNewWriteIsNamedEvenUnderAnOldName() {
        assertThatThrownBy(() -> BatchInternals.requireKnownRepository(LaterRepository.class))
                .hasMessageContaining("LaterRepository.update(StepExecution,boolean) is unknown");
    }

    @Test
    void aNewOperationIsNamed() {
        assertThatThrownBy(() -> BatchInternals.requireKnownOperator(LaterOperator.class))
                .hasMessageContaining("LaterOperator.pause(JobExecution) is unknown");
    }

    @Test
    void aRenamedFieldStopsStartUp() {
        ClassLoader renaming = new OverridingClassLoader(getClass().getClassLoader()) {
            @Override
            protected boolean isEligibleForOverriding(String className) {
                return className.equals(CompositeItemWriter.class.getName());
            }

            @Override
            protected byte[] transformIfNecessary(String name, byte[] bytes) {
                return new String(bytes, StandardCharsets.ISO_8859_1)
                        .replace("delegates", "followers")
                        .getBytes(StandardCharsets.ISO_8859_1);
            }
        };
        SpringApplication application = new SpringApplication(new DefaultResourceLoader(renaming), Object.class);
        application.setWebApplicationType(WebApplicationType.NONE);

        assertThatThrownBy(() -> application.run("--spring.main.banner-mode=off"))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("CompositeItemWriter.delegates is gone");
    }
}
