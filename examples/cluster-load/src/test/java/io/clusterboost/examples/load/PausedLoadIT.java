package io.clusterboost.examples.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** A load that is paused loses its job to the cluster. When it wakes, it exits by what becomes of that job. */
class PausedLoadIT {

    private static final String LOST = "select count(*) from batch_job_execution where status = 'FAILED'";

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose
    private final Nodes nodes = Nodes.of(Application.of(ClusterLoad.class).withDatabase(database));

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

    @Test
    void followsTheNodeThatCompletesIt() {
        Node load = pausedLoad("id int");
        awaitAny("select count(*) from batch_job_execution where job_execution_id > 1");

        load.thaw();

        assertThat(load.awaitExit()).as(load::output).isZero();
        assertThat(jdbc.queryForObject("select count(*) from target", Long.class))
                .isEqualTo(3000);
    }

    @Test
    void saysWhyItFailedOnTheOtherNode() {
        Node load = pausedLoad("id int check (id <> 2999)");
        awaitAny(LOST + " and job_execution_id > 1");

        load.thaw();

        assertThat(load.awaitExit()).as(load::output).isOne();
        assertThat(load.output()).containsPattern("cluster-load: .*2999");
    }

    @Test
    void goesOnItselfWhereNoNodeResumesIt() {
        Node load = pausedLoad("id int", "--batch.cluster.adopt=false");
        awaitAny(LOST);

        load.thaw();

        assertThat(load.awaitExit()).as(load::output).isZero();
        assertThat(jdbc.queryForObject("select count(*) from target", Long.class))
                .isEqualTo(3000);
    }

    /** A trigger on the target holds the job until the load is paused, on a machine of any speed. */
    private Node pausedLoad(String targetColumn, String... optionsOfTheNode) {
        database.execute(
                "create table source(id int primary key)",
                "insert into source select generate_series(1, 3000)",
                "create table target(" + targetColumn + ")",
                "create table gate(open boolean)",
                """
                create function pass() returns trigger language plpgsql as $$
                begin
                  while not exists (select from gate) loop perform pg_sleep(0.05); end loop;
                  return null;
                end $$""",
                "create trigger held before insert on target execute function pass()");
        Node node = nodes.start(Application.of(ClusterLoad.class)
                .withDatabase(database)
                .withArguments("node")
                .withArguments(optionsOfTheNode));
        Node load = nodes.start("copy", "from=source", "to=target", "--cluster.expected-nodes=2");
        node.awaitOutput("Serving until stopped");
        awaitAny("select count(*) from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'");
        load.freeze();
        database.execute("insert into gate values (true)");
        return load;
    }

    private void awaitAny(String count) {
        await().atMost(Duration.ofMinutes(2)).until(() -> jdbc.queryForObject(count, Long.class) > 0);
    }
}
