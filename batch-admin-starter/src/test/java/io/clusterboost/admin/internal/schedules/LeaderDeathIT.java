package io.clusterboost.admin.internal.schedules;

import static io.clusterboost.admin.internal.schedules.ScheduleClient.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.SampleJobs;
import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.ScheduleManager;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Kills a leader while the database holds three of its launches, each at another point, and a fourth job runs. */
class LeaderDeathIT {

    private static final List<String> POINTS = List.of("launched", "claimed", "creating");
    private static final String HELD =
            " from pg_stat_activity where wait_event = 'advisory' and datname = current_database()";

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

    public static void main(String[] properties) {
        AdminServer server = AdminServer.start(List.of(), properties);
        eventually().until(server.bean(ScheduleManager.class)::isLeader);
        System.out.println("leading");
    }

    @ParameterizedTest(name = "clustered: {0}")
    @ValueSource(booleans = {false, true})
    void eachFireLaunchesOneExecutionAndNoneOverlapsAJobThatLives(boolean clustered) throws SQLException {
        String[] properties = Stream.of(
                        "spring.application.name=billing",
                        "spring.datasource.url=" + database.url(),
                        "spring.datasource.username=" + database.username(),
                        "spring.datasource.password=" + database.password(),
                        "cluster.enabled=" + clustered,
                        "batch.jobs.waiting.resume=true")
                .toArray(String[]::new);
        try (Nodes nodes = Nodes.of(Application.of(LeaderDeathIT.class))) {
            Node leader = nodes.start(properties);
            leader.awaitOutput("^leading");
            try (AdminServer survivor = AdminServer.start(List.of(Host.class), properties);
                    ScheduleClient schedules = new ScheduleClient(survivor)) {
                eventually().until(() -> survivor.bean(Host.class).ticks.get() > 0);
                String repeating = schedules.create("/jobs/waiting", "{'cron': '* * * * * *'}");
                long running = schedules.awaitExecutions(repeating, 1).get(0);
                survivor.awaitStatus(running, "STARTED");

                for (String id : killWhileLaunching(leader, schedules)) {
                    schedules.awaitDone(id);
                    survivor.awaitStatus(schedules.executions(id).get(0), "COMPLETED");
                }

                assertThat(jdbc.queryForList(
                                "select parameter_value from batch_job_execution_params where parameter_name = 'point'",
                                String.class))
                        .containsExactlyInAnyOrderElementsOf(POINTS);
                assertThat(count("from batch_job_instance where job_name = 'quick'"))
                        .isEqualTo(3);
                if (clustered) {
                    long resumed = eventually().until(() -> latestExecutionBeside(running), id -> id != running);
                    eventually()
                            .during(Duration.ofSeconds(2))
                            .until(() -> schedules.executions(repeating).size() == 1);
                    survivor.bean(SampleJobs.class).release(resumed);
                }
                schedules.awaitExecutions(repeating, 2);
                assertThat(count("from batch_job_instance where job_name = 'waiting'"))
                        .isEqualTo(2);
            }
        }
    }

    private List<String> killWhileLaunching(Node leader, ScheduleClient schedules) throws SQLException {
        database.execute(
                "create function hold() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock_shared(1); return new; end'",
                holding("update on cb_schedule", "claimed", "new.config like '%claimed%'"),
                holding("insert on batch_job_execution_params", "creating", "new.parameter_value = 'creating'"),
                holding(
                        "update on cb_schedule",
                        "launched",
                        "new.config like '%launched%' and new.fire_execution_id > 0"));
        List<String> ids = new ArrayList<>();
        try (Connection holder = database.dataSource().getConnection();
                Statement statement = holder.createStatement()) {
            statement.execute("select pg_advisory_lock(1)");
            for (String point : POINTS) {
                ids.add(schedules.create("/jobs/quick", "{'jobParameters': {'point': '" + point + "'}}"));
                eventually()
                        .until(() -> count(HELD) == ids.size()
                                && count("from batch_job_execution where status = 'COMPLETED'") == 1);
            }
            leader.kill();
            // Or the server would carry out what the dead node had sent.
            statement.execute("select pg_terminate_backend(pid)" + HELD);
            eventually().until(() -> count(HELD) == 0);
            statement.execute("select pg_advisory_unlock(1)");
        }
        return ids;
    }

    private static String holding(String event, String name, String condition) {
        return "create trigger %s before %s for each row when (%s) execute function hold()"
                .formatted(name, event, condition);
    }

    private long latestExecutionBeside(long execution) {
        return jdbc.queryForObject(
                "select max(job_execution_id) from batch_job_execution where job_instance_id ="
                        + " (select job_instance_id from batch_job_execution where job_execution_id = ?)",
                Long.class,
                execution);
    }

    private int count(String from) {
        return jdbc.queryForObject("select count(*) " + from, Integer.class);
    }

    /** The application's own schedules go on running on a follower. */
    @Configuration(proxyBeanMethods = false)
    @EnableScheduling
    static class Host {

        final AtomicInteger ticks = new AtomicInteger();

        @Scheduled(fixedRate = 100)
        void tick() {
            if (Fire.find().isEmpty()) {
                ticks.incrementAndGet();
            }
        }
    }
}
