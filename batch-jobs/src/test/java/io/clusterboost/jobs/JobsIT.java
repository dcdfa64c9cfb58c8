package io.clusterboost.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.SimpleJob;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.listener.JobExecutionListener;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;

/** Two nodes that share a database, with neither a cluster nor a web server. */
@Timeout(60)
class JobsIT {

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Application {

        @Bean
        Job billing(JobRepository repository) {
            return job("billing", repository, (contribution, chunk) -> {
                if (chunk.getStepContext().getJobParameters().containsKey("fail")) {
                    throw new IllegalStateException("refused");
                }
                return RepeatStatus.FINISHED;
            });
        }

        @Bean
        Job endless(JobRepository repository) {
            return job("endless", repository, FOR_EVER);
        }

        @Bean
        Job hurried(JobRepository repository) {
            return job("hurried", repository, FOR_EVER);
        }
    }

    private static final Tasklet FOR_EVER = (contribution, chunk) -> {
        Thread.sleep(5);
        return RepeatStatus.CONTINUABLE;
    };

    private static final TestDatabase database = TestDatabase.postgres();
    private static final ConfigurableApplicationContext first = node();
    private static final ConfigurableApplicationContext second = node();

    private final Jobs jobs = first.getBean(Jobs.class);
    private final Jobs other = second.getBean(Jobs.class);

    @AfterAll
    static void stop() {
        first.close();
        second.close();
        database.close();
    }

    @Test
    void withoutARoutineThereIsNoTableForOne() {
        assertThat(new JdbcTemplate(database.dataSource())
                        .queryForObject("select to_regclass('cb_routine')::text", String.class))
                .isNull();
        assertThat(first.getBeanNamesForType(Routines.class)).isEmpty();
    }

    @Test
    void simultaneousStartsForOneDayLaunchOneExecution() {
        for (int day = 1; day <= 5; day++) {
            JobParameters parameters = day(day);

            List<Jobs.Launch> launches = onBothAtOnce(node -> node.startOnce("billing", parameters));

            assertThat(launches).filteredOn(launch -> !launch.repeated()).hasSize(1);
            assertThat(launches)
                    .extracting(Jobs.Launch::executionId)
                    .containsOnly(launches.get(0).executionId());
            awaitStatus(launches.get(0), BatchStatus.COMPLETED);
        }
    }

    @Test
    void aDayThatFailedIsNotStartedAgain() {
        JobParameters parameters = new JobParametersBuilder(day(10))
                .addString("fail", "yes", false)
                .toJobParameters();
        Jobs.Launch launch = jobs.startOnce("billing", parameters);
        awaitStatus(launch, BatchStatus.FAILED);

        assertThat(other.startOnce("billing", day(10)))
                .isEqualTo(new Jobs.Launch(launch.executionId(), launch.instanceId(), true));
    }

    @Test
    void simultaneousRestartsWithOneKeyLaunchOneExecution() {
        Jobs.Launch failed = jobs.start("billing", Map.of("fail", "yes"), null);
        awaitStatus(failed, BatchStatus.FAILED);

        List<Jobs.Launch> launches = onBothAtOnce(
                node -> node.restart(failed.executionId(), Collections.singletonMap("fail", null), "again"));

        assertThat(launches).filteredOn(launch -> !launch.repeated()).hasSize(1);
        awaitStatus(launches.get(0), BatchStatus.COMPLETED);
        assertThat(jobs.latestOfInstance(failed.instanceId()).orElseThrow().id())
                .isEqualTo(launches.get(0).executionId());
    }

    @Test
    void anotherNodeStopsARunningJob() {
        Jobs.Launch launch = jobs.start("endless", Map.of(), null);
        awaitStatus(launch, BatchStatus.STARTED);
        assertThat(other.isInProgress(launch.instanceId())).isTrue();

        other.stop(launch.executionId());

        awaitStatus(launch, BatchStatus.STOPPED);
        assertThat(other.isInProgress(launch.instanceId())).isFalse();
    }

    @Test
    void aStockJobFailsAtItsTimeout() {
        Execution ended = awaitStatus(jobs.start("hurried", Map.of(), null), BatchStatus.FAILED);

        assertThat(ended.exitCode()).isEqualTo("FAILED");
        assertThat(ended.exitMessage()).contains("past its timeout of PT0.2S");
    }

    @Test
    void aJobThatIsNoBeanFailsAtItsTimeout() throws Exception {
        Job built = job("built", first.getBean(JobRepository.class), FOR_EVER);

        JobExecution ended = first.getBean(JobOperator.class).start(built, day(1));

        assertThat(ended.getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(ended.getAllFailureExceptions()).singleElement().isInstanceOf(TimeoutException.class);
    }

    @Test
    void aJobThatTimesOutIsNeverStoredAsStopped() throws Exception {
        SimpleJob built = (SimpleJob) job("built", first.getBean(JobRepository.class), FOR_EVER);
        List<Execution> stored = new ArrayList<>();
        built.registerJobExecutionListener(new JobExecutionListener() {
            @Override
            public void afterJob(JobExecution execution) {
                stored.add(other.execution(execution.getId()).orElseThrow());
            }
        });

        JobExecution ended = first.getBean(JobOperator.class).start(built, day(2));

        assertThat(stored).extracting(Execution::status).containsExactly(BatchStatus.FAILED);
        assertThat(ended.getExitStatus().getExitDescription()).containsOnlyOnce("past its timeout");
    }

    @Test
    void anUnknownJobIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> jobs.startOnce("biling", day(1)))
                .isInstanceOfSatisfying(
                        JobRefusedException.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(Reason.NO_SUCH_JOB))
                .hasMessageContaining("billing, endless, hurried");
    }

    @Test
    void aFullNodeRefusesForNow() {
        try (ConfigurableApplicationContext small = node("batch.max-running=1")) {
            Jobs limited = small.getBean(Jobs.class);
            limited.start("endless", Map.of(), null);

            assertThatThrownBy(() -> limited.start("endless", Map.of(), null))
                    .isInstanceOfSatisfying(
                            JobRefusedException.class,
                            refusal -> assertThat(refusal.isTemporary()).isTrue());
        }
    }

    private static ConfigurableApplicationContext node(String... properties) {
        return new SpringApplicationBuilder(Application.class)
                .bannerMode(Banner.Mode.OFF)
                .properties(database.springProperties())
                .properties("spring.batch.jdbc.initialize-schema=always", "spring.batch.job.enabled=false")
                .properties("batch.jobs.hurried.timeout=200ms", "batch.jobs.built.timeout=200ms")
                .properties(properties)
                .run();
    }

    private static Job job(String name, JobRepository repository, Tasklet work) {
        return new JobBuilder(name, repository)
                .start(new StepBuilder("work", repository).tasklet(work).build())
                .build();
    }

    private static JobParameters day(int day) {
        return new JobParametersBuilder()
                .addLocalDate("day", LocalDate.of(2027, 1, day))
                .toJobParameters();
    }

    private List<Jobs.Launch> onBothAtOnce(Function<Jobs, Jobs.Launch> call) {
        List<CompletableFuture<Jobs.Launch>> calls = Stream.of(jobs, other, jobs, other)
                .map(node -> CompletableFuture.supplyAsync(() -> call.apply(node), new SimpleAsyncTaskExecutor()))
                .toList();
        return calls.stream().map(CompletableFuture::join).toList();
    }

    private Execution awaitStatus(Jobs.Launch launch, BatchStatus status) {
        return await().pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofSeconds(30))
                .until(
                        () -> other.execution(launch.executionId()).orElseThrow(),
                        execution -> execution.status() == status);
    }
}
