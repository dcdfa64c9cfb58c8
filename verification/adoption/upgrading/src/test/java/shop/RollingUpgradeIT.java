package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

class RollingUpgradeIT {

    private static final int ORDERS = 1_000_000;

    /** A leader catches up only the latest missed instant, so this must be longer than a failover. */
    private static final int SECONDS_BETWEEN_FIRES = 15;

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void replacingEveryNodeLosesAndRepeatsNothing(boolean managerIsKilledFirst) {
        database.execute(
                "create table orders (id bigint primary key)",
                "insert into orders select generate_series(1, " + ORDERS + ")",
                "create table invoices (order_id bigint, node text)",
                "create table fires (instant bigint, node text)",
                "create table brake as select 1");
        Application released = Application.of(Path.of(System.getProperty("released.jar")));
        Application current = Application.of(Path.of("target/application.jar")).withDatabase(database);

        try (Nodes nodes = Nodes.of(released.withDatabase(database))) {
            Node worker = started(nodes.start());
            Node manager = started(nodes.start("--launch=true"));
            awaitRowsFrom(worker);
            awaitRowsFrom(manager);
            awaitAnotherFire();

            for (Node old : managerIsKilledFirst ? List.of(manager, worker) : List.of(worker, manager)) {
                Node replacement = started(nodes.start(current));
                awaitRowsFrom(replacement);
                // Just after a fire, since a run that a kill cuts short is not repeated.
                awaitAnotherFire();
                if (managerIsKilledFirst && old == manager) {
                    old.kill();
                } else {
                    old.terminate();
                }
                old.awaitExit();
                awaitAnotherFire();
            }

            assertThat(count("invoices")).isLessThan(ORDERS);
            database.execute("delete from brake");
            eventually(() -> count("batch_job_execution where status = 'COMPLETED'") == 1);
        }

        assertThat(count("invoices")).isEqualTo(ORDERS);
        assertThat(count("(select id from orders except select order_id from invoices) missing")).isZero();
        List<Long> fires = jdbc.queryForList("select instant from fires order by instant", Long.class);
        assertThat(fires)
                .isEqualTo(LongStream.iterate(fires.get(0), instant -> instant + SECONDS_BETWEEN_FIRES)
                        .limit(fires.size())
                        .boxed()
                        .toList());
    }

    private static Node started(Node node) {
        node.awaitOutput("Started UpgradedApplication");
        return node;
    }

    private void awaitRowsFrom(Node node) {
        eventually(() -> count("invoices where node = '" + node.name() + "'") > 0);
    }

    private void awaitAnotherFire() {
        long before = count("fires");
        eventually(() -> count("fires") > before);
    }

    private static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(300)).until(condition);
    }

    private long count(String rows) {
        return jdbc.queryForObject("select count(*) from " + rows, Long.class);
    }
}
