package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

/** Three processes that are set up differently give the result that their manager would have given alone. */
class DifferingNodesIT {

    public record Visit(int id, String region) {}

    public record Copy(int id, String region, LocalDateTime noon, String worker) {}

    @EnableAutoConfiguration
    static class Visits {

        public static void main(String[] arguments) {
            SpringApplication.run(Visits.class, arguments);
        }

        @Bean
        Step copyVisits(ParallelSteps steps, Readers read, Writers write, @Value("${region}") String region) {
            return steps.named("copy")
                    .read(read.table("visits", Visit.class)
                            .where("region = :region", "region", region)
                            .where("cast(at as date) = date '2026-06-01'"))
                    .process(visit -> new Copy(
                            visit.id(),
                            visit.region(),
                            LocalDateTime.of(2026, 6, 1, 12, 0),
                            TimeZone.getDefault().getID()))
                    .write(write.table("copies", Copy.class))
                    .partitions(24)
                    .build();
        }

        @Bean
        Job copy(JobRepository repository, Step copyVisits) {
            return new JobBuilder("copy", repository).start(copyVisits).build();
        }
    }

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose
    private final Nodes nodes = Nodes.of(Application.of(Visits.class));

    @Test
    void anotherZoneYieldsToTheManagersAndAnotherValueTakesNoPart() {
        // Every second visit is on the first of June in UTC only, and the others in New York only.
        database.execute(
                "create table visits (id int primary key, region text, at timestamptz)",
                """
                insert into visits select n, case when n % 3 = 0 then 'south' else 'north' end,
                  timestamptz '2026-06-01 01:00Z' + n % 2 * interval '24 hours'
                from generate_series(1, 6000) n""",
                "create table copies (id int, region text, noon timestamptz, worker text)",
                "create table gate (open boolean)",
                """
                create function pass() returns trigger language plpgsql as $$
                begin
                  while new.worker = 'UTC' and not exists (select from gate) loop perform pg_sleep(0.05); end loop;
                  return new;
                end $$""",
                "create trigger held before insert on copies for each row execute function pass()");
        JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
        String[] serving = {"--spring.batch.job.enabled=false", "--spring.main.keep-alive=true"};
        List.of(start("America/New_York", "north", serving), start("Etc/UTC", "south", serving))
                .forEach(worker -> worker.awaitOutput("Started DifferingNodesIT"));
        Node manager = start("UTC", "north", "--spring.batch.job.name=copy");

        manager.awaitOutput("differs from the run in the value of :region");
        await().atMost(Duration.ofMinutes(2))
                .until(() -> jdbc.queryForObject("select count(*) > 0 from copies", Boolean.class));
        database.execute("insert into gate values (true)");

        assertThat(manager.awaitExit()).as(manager::output).isZero();
        assertThat(jdbc.queryForList("select distinct worker from copies", String.class))
                .containsExactlyInAnyOrder("UTC", "America/New_York");
        assertThat(jdbc.queryForList("select id from copies order by id", Integer.class))
                .isEqualTo(jdbc.queryForList(
                        "select id from visits where region = 'north' and id % 2 = 0 order by id", Integer.class));
        assertThat(jdbc.queryForList("select distinct noon = '2026-06-01 12:00Z' from copies", Boolean.class))
                .containsExactly(true);
    }

    private Node start(String zone, String region, String... arguments) {
        return nodes.start(Application.of(Visits.class)
                .withDatabase(database)
                .withJvmOptions("-Duser.timezone=" + zone)
                .withArguments("--spring.batch.jdbc.initialize-schema=always", "--region=" + region)
                .withArguments(arguments));
    }
}
