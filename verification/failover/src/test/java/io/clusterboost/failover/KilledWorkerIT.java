package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The test kit as a user would apply it to a job. */
class KilledWorkerIT {

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @Test
    void threeProcessesCopyATableThoughOneWorkerIsKilled() {
        database.execute(
                "create table orders (id bigint primary key, label text, amount numeric(12, 2))",
                "insert into orders select id, 'row ' || id, id / 100.0 from generate_series(1, 200000) id",
                "create table copies (like orders)");

        Application application = Application.of(CopyApplication.class)
                .withDatabase(database)
                .withArguments("--spring.batch.jdbc.initialize-schema=always");
        try (Nodes nodes = Nodes.of(application).keepingLogsIn(Path.of("target/runs/copy-orders"))) {
            List<Node> workers = nodes.start(2, "--spring.batch.job.enabled=false", "--spring.main.keep-alive=true");
            workers.forEach(worker -> worker.awaitOutput("Started CopyApplication"));
            Node manager = nodes.start("--spring.batch.job.name=copy", "--batch.jobs.copy.rows-per-second=40000");

            workers.get(0).awaitOutput("10000 rows so far");
            workers.get(0).kill();

            assertThat(manager.awaitExit()).isZero();
            assertThat(manager.output()).contains("[COMPLETED]");
        }

        assertThat(Comparison.of(database.dataSource(), "orders", database.dataSource(), "copies"))
                .isEqualTo(new Comparison(200_000, 0, 0, 0));
    }
}
