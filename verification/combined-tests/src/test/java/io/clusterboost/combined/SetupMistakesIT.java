package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;

@ExtendWith(OutputCaptureExtension.class)
class SetupMistakesIT {

    @EnableAutoConfiguration(
            excludeName = "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration")
    static class OneJob {

        @Bean
        Job nightly(JobRepository repository) {
            return new JobBuilder("nightly", repository)
                    .start(new StepBuilder("rest", repository)
                            .tasklet((step, context) -> RepeatStatus.FINISHED)
                            .build())
                    .build();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster.enabled=true                                 | would launch the job 'nightly' on every node | spring.batch.job.enabled=false
            spring.batch.jdbc.initialize-schema=never            | Spring Batch's tables are missing            | initialize-schema=always
            spring.datasource.hikari.maximum-pool-size=1         | pool of 1 is too small                       | Raise the pool's maximum size
            spring.autoconfigure.exclude=org.springframework.boot.batch.jdbc.autoconfigure.BatchJdbcAutoConfiguration | keeps no history | Configure a data source
            """)
    void endsInOneMessageThatSaysWhatToDo(String mistake, String problem, String remedy, CapturedOutput output) {
        SpringApplicationBuilder application = new SpringApplicationBuilder(OneJob.class)
                .web(WebApplicationType.NONE)
                .properties(
                        "cluster.enabled=false", "leader.enabled=false", "spring.data.jpa.repositories.enabled=false");

        assertThatThrownBy(() -> application.run("--" + mistake).close());

        assertThat(output)
                .containsOnlyOnce("APPLICATION FAILED TO START")
                .contains(problem, remedy)
                .doesNotContain("\tat ");
    }
}
