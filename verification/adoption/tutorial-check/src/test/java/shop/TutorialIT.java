package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** Follows the tutorial, whose project the script has built in the folder {@code shop}. */
class TutorialIT {

    @Test
    void theOtherNodeFinishesTheJobOfAKilledManager() throws IOException {
        try (TestDatabase database = TestDatabase.postgres();
                Nodes nodes = Nodes.of(
                        Application.of(Path.of("../shop/target/shop-1.jar")).withDatabase(database))) {
            database.execute(Files.readString(Path.of("tables.sql")));
            Node one = nodes.start();
            one.awaitOutput("Started ShopApplication");
            Node two = nodes.start("--day=2027-01-05");

            two.awaitOutput("billing/invoice: ");
            two.kill();

            one.awaitOutput("Status: +COMPLETED");
            one.awaitOutput("Rows Per Node");
            String report = one.output().substring(one.output().indexOf("Rows Per Node"));
            assertTrue(report.contains(one.name()) && report.contains(two.name()), report);
            assertEquals(
                    List.of("1000000 1000000 12000000.00"),
                    new JdbcTemplate(database.dataSource())
                            .query(
                                    Files.readString(Path.of("check.sql")),
                                    (row, number) ->
                                            row.getString(1) + " " + row.getString(2) + " " + row.getString(3)));
        }
    }
}
