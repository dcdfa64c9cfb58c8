package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Rounds;
import io.clusterboost.harness.Spread;
import io.clusterboost.harness.Table;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.RoutineRun;
import io.clusterboost.jobs.Routines;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.beans.factory.BeanRegistrar;
import org.springframework.beans.factory.BeanRegistry;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;

/** Times a routine of fifty jobs in a row on PostgreSQL, with two weeks and with three years of history. */
class RoutineBenchmark {

    private static final int JOBS = 50;
    private static final int IDLE_SECONDS = 10;

    @Import(Chain.class)
    static class Night {}

    static class Chain implements BeanRegistrar {

        @Override
        public void register(BeanRegistry beans, Environment environment) {
            List<String> names =
                    IntStream.range(0, JOBS).mapToObj(n -> "job" + n).toList();
            names.forEach(name -> beans.registerBean(
                    name,
                    Job.class,
                    bean -> bean.supplier(context -> RoutineJobs.job(
                            name, context.bean(JobRepository.class), (step, chunk) -> RepeatStatus.FINISHED))));
            beans.registerBean(
                    Routine.class,
                    bean -> bean.supplier(context -> {
                        Routine.Builder night = Routine.named("night")
                                .daily("02:00", ZoneOffset.UTC)
                                .run(context.bean(names.get(0), Job.class));
                        names.stream().skip(1).forEach(name -> night.then(context.bean(name, Job.class)));
                        return night.build();
                    }));
        }
    }

    private RoutineBenchmark() {}

    static void run(Options options) throws InterruptedException {
        Rounds rounds = Rounds.of(options.withDefaults("warmups=5", "rounds=40"));
        Table table =
                new Table("days of history", "first grid ms", "grid ms", "ms between jobs", "idle statements a second");
        try (DatabaseServer postgres = DatabaseServer.postgres()
                .setting("shared_preload_libraries", "pg_stat_statements")
                .start()) {
            // The long history comes first, so that it meets the cold JVM.
            for (int days : new int[] {1095, 14}) {
                try (TestDatabase database = postgres.createDatabase();
                        AdminServer server = AdminServer.start(List.of(Night.class), database.springProperties())) {
                    fill(database, days);
                    // The dashboard asks for this before it asks for a grid.
                    assertThat(server.get("/routines").status()).isEqualTo(200);
                    table.row(
                            days,
                            timeGrid(server),
                            Spread.of(rounds.run(() -> timeGrid(server))),
                            gapsBetweenJobs(server.bean(Routines.class)),
                            idleStatements(new JdbcTemplate(database.dataSource())));
                }
            }
        }
        table.print();
    }

    private static void fill(TestDatabase database, int days) {
        database.execute("create extension pg_stat_statements", """
                insert into cb_routine_run (routine_name, business_date, job_name, attempt, state, is_open, origin,
                  job_instance_id, job_execution_id, started_at, ended_at, pulse, revision)
                select 'night', to_char(current_date - day, 'YYYYMMDD')::int, 'job' || job, 1, 'COMPLETED', 0, 'SCHEDULE',
                  1e6 + day * 100 + job, 1e6 + day * 100 + job, 0, 1000, 0, 0
                from generate_series(0, %d) day, generate_series(0, %d) job""".formatted(days - 1, JOBS - 1), "vacuum analyze");
    }

    private static double timeGrid(AdminServer server) {
        long started = System.nanoTime();
        AdminServer.Reply grid = server.get("/routines/night");
        double millis = (System.nanoTime() - started) / 1e6;
        assertThat(grid.json().get("runs").size()).isGreaterThanOrEqualTo(13 * JOBS);
        return millis;
    }

    private static Spread gapsBetweenJobs(Routines routines) {
        LocalDate date = LocalDate.now(ZoneOffset.UTC).minusYears(4);
        routines.backfill("night", date, date);
        List<RoutineRun> runs = await()
                .atMost(Duration.ofMinutes(2))
                .until(
                        () -> routines.runs("night", date, date),
                        all -> all.size() == JOBS
                                && all.stream().allMatch(run -> run.state() == RoutineRun.State.COMPLETED))
                .stream()
                .sorted(Comparator.comparing(RoutineRun::started))
                .toList();
        return Spread.of(IntStream.range(1, JOBS)
                .mapToObj(at -> Duration.between(
                                runs.get(at - 1).ended(), runs.get(at).started())
                        .toMillis())
                .toList());
    }

    private static double idleStatements(JdbcTemplate jdbc) throws InterruptedException {
        jdbc.execute("select pg_stat_statements_reset()");
        Thread.sleep(Duration.ofSeconds(IDLE_SECONDS).toMillis());
        return jdbc.queryForObject("select sum(calls) from pg_stat_statements", Double.class) / IDLE_SECONDS;
    }
}
