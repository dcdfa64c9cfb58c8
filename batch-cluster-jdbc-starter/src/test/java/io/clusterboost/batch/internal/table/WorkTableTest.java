package io.clusterboost.batch.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.jdbc.internal.nodes.NodeTable;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.spi.Directive;
import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The table and its statements as they are spelled for Oracle and SQL Server. */
class WorkTableTest {

    @ParameterizedTest
    @EnumSource(CompatibilityMode.class)
    void aRowGoesFromItsOfferToThePurge(CompatibilityMode mode) {
        try (TestDatabase h2 = TestDatabase.h2()) {
            DataSource dataSource = mode.over(h2);
            NodeTable.SCHEMA.ensure(dataSource);
            WorkTable.SCHEMA.ensure(dataSource);
            WorkTable table = new WorkTable(dataSource);
            Work work = new Work.StockPartition("job", "worker", null, 8, "job:key", "token");
            Directive first = new Directive(1, 0, List.of(), false);

            table.offer("id", "a", "b", work, Map.of(), first);
            table.take("id");
            table.ready("id", 2);
            table.direct("id", 2, Directive.STOP);
            table.direct("id", 1, first);
            Outcome outcome = new Outcome.OutOfOrder("a key repeats", "orders", true);
            table.end("id", outcome);

            assertThat(table.concerning("b"))
                    .containsExactly(new WorkRow("id", "a", "b", work, Map.of(), 2, Directive.STOP, true, 2, outcome));
            table.purge();
            assertThat(table.concerning("b")).isEmpty();
        }
    }
}
