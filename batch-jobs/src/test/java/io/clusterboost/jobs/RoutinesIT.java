package io.clusterboost.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.test.TestDatabase;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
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
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/** Nodes that share a database and a clock, with no cluster. */
@Timeout(60)
class RoutinesIT {

    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final LocalDate TODAY = LocalDate.of(2027, 1, 4);

    /** What the nodes share. Work is named as a job and its date. */
    static final class World extends Clock {

        final List<String> done = new CopyOnWriteArrayList<>();
        final Set<String> failing = ConcurrentHashMap.newKeySet();
        final Set<String> held = ConcurrentHashMap.newKeySet();
        final List<Object> events = new CopyOnWriteArrayList<>();
        volatile Instant now = TODAY.atTime(12, 0).atZone(BERLIN).toInstant();

        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return BERLIN;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Application {

        private final JobRepository repository;
        private final World world;

        Application(JobRepository repository, World world) {
            this.repository = repository;
            this.world = world;
        }

        @Bean
        Routine night(Job fees, Job rates, Job statements) {
            return Routine.named("night")
                    .daily("02:00", BERLIN)
                    .run(fees, rates)
                    .then(statements)
                    .dueBy("06:00")
                    .build();
        }

        @Bean
        Job fees() {
            return job("fees");
        }

        @Bean
        Job rates() {
            return job("rates");
        }

        @Bean
        Job statements() {
            return job("statements");
        }

        @Bean
        MeterRegistry meters() {
            return new SimpleMeterRegistry();
        }

        @EventListener({JobEndedEvent.class, RoutineLateEvent.class})
        void hear(Object event) {
            world.events.add(event);
        }

        private Job job(String name) {
            Tasklet work = (contribution, chunk) -> {
                String what =
                        name + " " + chunk.getStepContext().getJobParameters().get("day");
                await().until(() -> !world.held.contains(what));
                Assert.state(!world.failing.remove(what), "refused");
                world.done.add(what);
                return RepeatStatus.FINISHED;
            };
            return new JobBuilder(name, repository)
                    .validator(new DefaultJobParametersValidator(new String[] {"day"}, new String[] {"region"}))
                    .start(new StepBuilder("work", repository).tasklet(work).build())
                    .build();
        }
    }

    private final TestDatabase database = TestDatabase.postgres();
    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
    private final World world = new World();
    private final List<ConfigurableApplicationContext> nodes = new ArrayList<>();
    private final ConfigurableApplicationContext first = node();
    private final Routines routines = first.getBean(Routines.class);

    @AfterEach
    void stop() {
        world.held.clear();
        nodes.forEach(ConfigurableApplicationContext::close);
        database.close();
    }

    @Test
    void twoNodesRunEachJobOfABackfillOnceAndInOrder() {
        Routines other = node().getBean(Routines.class);

        assertThat(routines.backfill("night", day(-7), day(-2))).isEqualTo(6);
        assertThat(other.backfill("night", day(-7), TODAY)).isEqualTo(2);
        awaitState(TODAY, "statements", State.COMPLETED);

        assertThat(world.done).hasSize(24).doesNotHaveDuplicates();
        assertThat(world.done)
                .extracting(work -> work.substring(work.indexOf(' ')) + work.startsWith("statements"))
                .isSorted();
        await().untilAsserted(() -> assertThat(world.events).hasSize(24).doesNotHaveDuplicates());
    }

    @Test
    void aDateIsNotRunAgainOnceItsRecordsAreDeletedUnlessThatIsAskedFor() {
        routines.backfill("night", TODAY, TODAY);
        awaitState(TODAY, "statements", State.COMPLETED);
        jdbc.execute("truncate batch_job_instance cascade");

        assertThat(routines.backfill("night", TODAY, TODAY)).isZero();
        routines.runAgain("night", TODAY, "rates");
        awaitState(TODAY, "statements", State.COMPLETED);

        assertThat(world.done.subList(3, world.done.size())).containsExactly("rates " + TODAY, "statements " + TODAY);
    }

    @Test
    void aFailureMakesTheNightLateUntilItsJobIsRestarted() {
        world.failing.add("fees " + day(1));
        world.now = day(1).atTime(2, 0).atZone(BERLIN).toInstant();
        long failed = awaitState(day(1), "fees", State.FAILED).executionId();
        awaitState(day(1), "rates", State.COMPLETED);
        Instant deadline = world.now.plus(Duration.ofHours(4));
        world.now = deadline.plusSeconds(1);

        await().until(() ->
                world.events.contains(new RoutineLateEvent("night", day(1), deadline, List.of("fees", "statements"))));
        assertThat(List.of(gauge("late"), gauge("stuck"), gauge("deadline")))
                .containsExactly(1.0, 1.0, (double) deadline.getEpochSecond());

        first.getBean(Jobs.class).restart(failed, Map.of(), null);
        RoutineRun last = awaitState(day(1), "statements", State.COMPLETED);

        assertThat(List.of(gauge("late"), gauge("stuck"), gauge("last.success", "job.name", "statements")))
                .containsExactly(0.0, 0.0, last.ended().toEpochMilli() / 1000.0);
    }

    @Test
    void aJobThatIsPassedOverReleasesTheRestAndCannotBeRestarted() {
        world.failing.add("fees " + TODAY);
        routines.backfill("night", TODAY, TODAY);
        long failed = awaitState(TODAY, "fees", State.FAILED).executionId();

        routines.passOver("night", TODAY, "fees");

        awaitState(TODAY, "statements", State.COMPLETED);
        assertThatThrownBy(() -> first.getBean(Jobs.class).restart(failed, Map.of(), null))
                .hasMessageContaining("ABANDONED");
    }

    @Test
    void aCancelledBackfillLetsItsRunningJobsEnd() {
        world.held.add("fees " + day(-2));
        routines.backfill("night", day(-2), TODAY);
        awaitState(day(-2), "rates", State.COMPLETED);

        assertThat(routines.cancelBackfill("night")).isEqualTo(3);
        world.held.clear();

        awaitState(day(-2), "fees", State.COMPLETED);
        assertThat(routines.runs("night", day(-2), TODAY))
                .filteredOn(run -> run.state() == State.CANCELLED)
                .hasSize(7);
    }

    @Test
    void anExecutionOfAnEarlierProcessIsLostUntilItIsRecovered() {
        JobParameters today =
                new JobParametersBuilder().addLocalDate("day", TODAY).toJobParameters();
        long orphan = first.getBean(JobRepository.class)
                .createJobExecution("fees", today)
                .getId();
        routines.backfill("night", TODAY, TODAY);
        awaitState(TODAY, "rates", State.COMPLETED);
        ConfigurableApplicationContext successor = node();

        assertThat(awaitState(TODAY, "fees", State.LOST).note()).contains("execution " + orphan, "recover");
        assertThatThrownBy(() -> routines.runAgain("night", TODAY)).hasMessageContaining("is LOST");
        successor.getBean(Jobs.class).recover(orphan);
        routines.restart("night", TODAY, "fees");

        awaitState(TODAY, "statements", State.COMPLETED);
        assertThat(world.done).hasSize(3);
        assertThat(world.events)
                .filteredOn(event -> event instanceof JobEndedEvent ended && ended.lost())
                .extracting("executionId", "status")
                .containsExactly(tuple(orphan, BatchStatus.FAILED));
    }

    private RoutineRun awaitState(LocalDate date, String job, State state) {
        return await().pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(40))
                .until(
                        () -> routines.runs("night", date, date).stream()
                                .filter(run -> run.job().equals(job) && run.state() == state)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private double gauge(String name, String... tags) {
        return first.getBean(MeterRegistry.class)
                .get("clusterboost.routine." + name)
                .tags(tags)
                .gauge()
                .value();
    }

    private static LocalDate day(int fromToday) {
        return TODAY.plusDays(fromToday);
    }

    private ConfigurableApplicationContext node() {
        ConfigurableApplicationContext node = new SpringApplicationBuilder(Application.class)
                .bannerMode(Banner.Mode.OFF)
                .initializers(context -> context.getBeanFactory().registerSingleton("world", world))
                .properties(database.springProperties())
                .properties("spring.batch.jdbc.initialize-schema=always", "spring.batch.job.enabled=false")
                .run();
        nodes.add(node);
        return node;
    }
}
