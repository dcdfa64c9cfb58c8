package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;

/** 500 jobs on two nodes with default settings, all launched before any may write a row. */
class ManyJobsIT {

    private static final int JOBS = 500;
    private static final int ROWS = 20;

    record Copy(long job, long id) {}

    @Configuration(proxyBeanMethods = false)
    static class SmallJob {

        final CountDownLatch go = new CountDownLatch(1);

        @Bean
        Job small(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
            return new JobBuilder("small", repository)
                    .start(steps.named("copy")
                            .read(job -> read.query(
                                            "select id, " + job.getLong("number") + " as job from source", Copy.class)
                                    .key("id"))
                            .process(row -> go.await(3, TimeUnit.MINUTES) ? row : null)
                            .write(write.table("target", Copy.class))
                            .build())
                    .build();
        }
    }

    @Test
    @Timeout(300)
    void allCompleteOnBoundedThreadsAndPolling() {
        try (TestDatabase database = TestDatabase.postgres();
                AdminServer one = node(database);
                AdminServer other = node(database)) {
            database.execute(
                    "create table source as select generate_series(1, " + ROWS + ")::bigint as id",
                    "alter table source add primary key (id)",
                    "create table target (job bigint, id bigint)");
            JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
            List<AdminServer> nodes = List.of(one, other);
            await().until(() -> one.bean(Cluster.class).getNodes().size() == 2);
            var threads = ManagementFactory.getThreadMXBean();
            int atRest = threads.getThreadCount();
            threads.resetPeakThreadCount();

            double perSecond;
            try {
                for (int number = 0; number < JOBS; number++) {
                    nodes.get(number % 2).bean(AdminLauncher.class).start("small", Map.of("number", "" + number), null);
                }
                await().atMost(Duration.ofMinutes(1)).until(() -> count(jdbc, "batch_step_execution") >= 200);
                perSecond = transactionsPerSecond(jdbc);
            } finally {
                nodes.forEach(node -> node.bean(SmallJob.class).go.countDown());
            }
            long released = System.nanoTime();
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> count(jdbc, "batch_job_execution where end_time is null") == 0);

            int perNode = (threads.getPeakThreadCount() - atRest) / 2;
            System.out.println("%d threads a node, %.0f transactions a second while held, %d s to drain"
                    .formatted(perNode, perSecond, (System.nanoTime() - released) / 1_000_000_000));
            assertThat(count(jdbc, "batch_job_execution where status = 'COMPLETED'"))
                    .isEqualTo(JOBS);
            assertThat(count(jdbc, "target")).isEqualTo(JOBS * ROWS);
            assertThat(count(jdbc, "(select distinct * from target) as once")).isEqualTo(JOBS * ROWS);
            assertThat(perNode).isLessThan(200);
            assertThat(perSecond).isLessThan(JOBS);
        }
    }

    /** The server publishes its counts late, so the first moments, which hold those of the launches, are left out. */
    private static double transactionsPerSecond(JdbcTemplate jdbc) {
        String query = "select xact_commit + xact_rollback from pg_stat_database where datname = current_database()";
        long before = await().pollDelay(Duration.ofSeconds(3))
                .until(() -> jdbc.queryForObject(query, Long.class), any -> true);
        long started = System.nanoTime();
        long after = await().pollDelay(Duration.ofSeconds(4))
                .until(() -> jdbc.queryForObject(query, Long.class), any -> true);
        return (after - before) * 1e9 / (System.nanoTime() - started);
    }

    private static int count(JdbcTemplate jdbc, String rows) {
        return jdbc.queryForObject("select count(*) from " + rows, Integer.class);
    }

    private static AdminServer node(TestDatabase database) {
        return AdminServer.start(
                List.of(SmallJob.class),
                Stream.concat(
                                Stream.of(database.springProperties()),
                                Stream.of("cluster.enabled=true", "cluster.name=many-jobs"))
                        .toArray(String[]::new));
    }
}
