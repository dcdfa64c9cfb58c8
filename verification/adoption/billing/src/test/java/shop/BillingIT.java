package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class BillingIT {

    @Test
    void twoNodesInvoiceEachOrderOfTheDayOnce() {
        try (TestDatabase database = TestDatabase.postgres();
                Nodes nodes = Nodes.of(Application.of(Path.of("target/application.jar"))
                        .withDatabase(database)
                        // Slow enough for the second node to get its share on any machine.
                        .withArguments("--batch.jobs.billing.rows-per-second=20000"))) {
            database.execute(
                    "create table orders (id bigint primary key, due date, amount numeric(8, 2))",
                    "insert into orders select n, date '2027-01-05' + n % 2, 10 from generate_series(1, 200000) n",
                    "create table invoices (order_id bigint primary key, due date, total numeric(8, 2))");

            nodes.start("--spring.main.keep-alive=true").awaitOutput("Started ShopApplication");
            Node manager = nodes.start("--day=2027-01-05", "--cluster.expected-nodes=2");

            assertEquals(0, manager.awaitExit(), manager::output);
            String report = manager.output().substring(manager.output().indexOf("Rows Per Node"));
            assertTrue(report.contains("node1") && report.contains("node2"), report);
            assertEquals(
                    "100000 100000 1200000.00",
                    new JdbcTemplate(database.dataSource())
                            .queryForObject(
                                    "select concat_ws(' ', count(*), count(distinct order_id), sum(total)) from invoices",
                                    String.class));
        }
    }
}
