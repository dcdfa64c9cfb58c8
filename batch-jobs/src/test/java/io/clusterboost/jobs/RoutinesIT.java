package io.clusterboost.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.internal.launch.LoneResumer;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.SimpleJob;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

class RoutinesIT extends RoutinesContract {

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

    RoutinesIT() {
        super(TestDatabase.postgres());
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
    void aFailureMakesTheNightLateOnEveryNodeUntilItsJobIsRestarted() {
        ConfigurableApplicationContext watcher = node("batch.run-routines=false");
        world.failing.add("fees " + day(1));
        world.now = day(1).atTime(2, 0).atZone(BERLIN).toInstant();
        long failed = awaitState(day(1), "fees", State.FAILED).executionId();
        awaitState(day(1), "rates", State.COMPLETED);
        Instant deadline = world.now.plus(Duration.ofHours(4));
        world.now = deadline.plusSeconds(1);

        await().until(() ->
                world.events.contains(new RoutineLateEvent("night", day(1), deadline, List.of("fees", "statements"))));
        await().untilAsserted(() -> assertThat(
                        List.of(gauge(watcher, "late"), gauge(watcher, "stuck"), gauge(watcher, "deadline")))
                .containsExactly(1.0, 1.0, (double) deadline.getEpochSecond()));

        first.getBean(Jobs.class).restart(failed, Map.of(), null);
        RoutineRun last = awaitState(day(1), "statements", State.COMPLETED);

        await().untilAsserted(() -> assertThat(List.of(
                        gauge(watcher, "late"),
                        gauge(watcher, "stuck"),
                        gauge(watcher, "last.success", "job.name", "statements")))
                .containsExactly(0.0, 0.0, last.ended().toEpochMilli() / 1000.0));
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

    /** The second node has watched the living job for longer than the lost ones. */
    @Test
    void aLostJobResumesOnlyIfThatIsSafeAndOneThatRunsElsewhereIsLeftAlone() {
        world.held.add("rates " + day(1));
        world.now = day(1).atTime(2, 0).atZone(BERLIN).toInstant();
        awaitState(day(1), "fees", State.COMPLETED);
        node();
        long unsafe = lostInItsStep("fees");
        long accepted = lostInItsStep("rates");

        routines.backfill("night", TODAY, TODAY);

        awaitState(TODAY, "rates", State.COMPLETED);
        assertThat(awaitState(TODAY, "fees", State.LOST).note()).contains("Execution " + unsafe, "not fenced");
        assertThatThrownBy(() -> routines.runAgain("night", TODAY)).hasMessageContaining("is LOST");
        first.getBean(Jobs.class).recover(unsafe);
        routines.restart("night", TODAY, "fees");
        world.held.clear();
        awaitState(TODAY, "statements", State.COMPLETED);
        awaitState(day(1), "statements", State.COMPLETED);
        assertThat(world.done).hasSize(6).doesNotHaveDuplicates();
        assertThat(world.events)
                .filteredOn(event -> event instanceof JobEndedEvent ended && ended.lost())
                .extracting("executionId", "status")
                .contains(tuple(unsafe, BatchStatus.FAILED), tuple(accepted, BatchStatus.FAILED));
        assertThat(jdbc.queryForObject("select count(*) from batch_job_execution", Integer.class))
                .isEqualTo(8);
    }

    @Test
    void aJobThatAShutdownHasStoppedGoesOnAfterTheNextStartIfThatIsSafe() {
        world.held.addAll(List.of("fees " + TODAY, "rates " + TODAY));
        routines.backfill("night", TODAY, TODAY);
        await().until(() -> jdbc.queryForObject("select count(*) from batch_step_execution", Integer.class) == 2);
        first.close();
        world.held.clear();

        routines = node().getBean(Routines.class);

        awaitState(TODAY, "rates", State.COMPLETED);
        assertThat(awaitState(TODAY, "fees", State.FAILED).note()).contains("not fenced");
    }

    @Test
    void aJobThatKeepsDyingOrWasAskedToStopDoesNotResume() {
        Jobs jobs = first.getBean(Jobs.class);
        LongFunction<Optional<String>> objection = id ->
                first.getBean(LoneResumer.class).objectionTo(jobs.execution(id).orElseThrow());
        for (int deaths = 1; deaths < 3; deaths++) {
            long lost = lostInItsStep("rates");
            assertThat(objection.apply(lost)).isEmpty();
            jobs.recover(lost);
        }
        long third = lostInItsStep("rates");

        assertThat(objection.apply(third)).contains("it has been cut short 3 times without progress");
        jobs.stop(third);
        assertThat(objection.apply(third)).contains("it has been asked to stop");
    }

    @Test
    void aJobThatIsNoBeanFailsStartUp() {
        assertThatThrownBy(() -> node("spring.main.sources=" + Stray.class.getName()))
                .hasMessageContaining("Routine 'stray' has the job 'mail', which is unknown");
    }

    static class Stray {

        @Bean
        Routine stray() {
            return Routine.named("stray")
                    .daily("02:00", BERLIN)
                    .run(new SimpleJob("mail"))
                    .build();
        }
    }

    @Test
    void anIdleNodeReadsOneRowWhateverTheHistory() {
        jdbc.update("""
                insert into cb_routine_run
                  (routine_name, business_date, job_name, attempt, state, is_open, origin, pulse, revision)
                select 'night', to_char(day, 'YYYYMMDD')::int, job, 1, 'COMPLETED', 0, 'SCHEDULE', 0, 0
                from generate_series('2024-01-01'::date, '2027-01-01', '1 day') day,
                  unnest(array['fees', 'rates', 'statements']) job""");
        world.statements.clear();

        await().until(() -> world.statements.size() >= 2);

        assertThat(world.statements)
                .allMatch(statement -> statement.endsWith("from cb_routine where routine_name = ?"));
    }

    private long lostInItsStep(String job) {
        JobRepository repository = first.getBean(JobRepository.class);
        JobParameters today =
                new JobParametersBuilder().addLocalDate("day", TODAY).toJobParameters();
        JobInstance instance = repository.getJobInstance(job, today);
        JobExecution execution = instance == null
                ? repository.createJobExecution(job, today)
                : repository.createJobExecution(instance, today, new ExecutionContext());
        execution.setStatus(BatchStatus.STARTED);
        repository.update(execution);
        StepExecution step = repository.createStepExecution("work", execution);
        step.setStatus(BatchStatus.STARTED);
        step.setStartTime(TODAY.atStartOfDay());
        repository.update(step);
        return execution.getId();
    }
}
