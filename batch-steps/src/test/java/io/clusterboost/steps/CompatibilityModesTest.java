package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionTaker;
import io.clusterboost.steps.internal.partition.PlanFacts;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.partition.StepTables;
import io.clusterboost.steps.internal.partition.WorkerId;
import io.clusterboost.steps.internal.reject.RejectStore;
import io.clusterboost.steps.internal.reject.Rejection;
import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The step's own tables and statements as they are spelled for Oracle and SQL Server. */
class CompatibilityModesTest {

    @ParameterizedTest
    @EnumSource(CompatibilityMode.class)
    void aPlanIsStoredTakenAdvancedAndRemoved(CompatibilityMode mode) {
        try (TestDatabase h2 = TestDatabase.h2()) {
            DataSource dataSource = mode.over(h2);
            StepTables.SCHEMA.ensure(dataSource);
            Sql sql = new Sql(dataSource);
            RunStore runs = new RunStore(sql);
            JdbcPartitionStore store =
                    new JdbcPartitionStore(sql, new TransactionTemplate(new JdbcTransactionManager(dataSource)), "run");

            runs.create("run", "job", "step", 1);
            runs.take("run", 1);
            assertThat(runs.store(
                            "run",
                            1,
                            new Plan("", List.of(new Range(null, "é"), new Range("é", null)), 9),
                            PlanFacts.NONE,
                            store))
                    .isTrue();
            assertThat(runs.plan("run").orElseThrow())
                    .extracting("settings", "size")
                    .containsExactly("", 9L);

            Partition free = store.claimable(1).get(0);
            Partition held = free.takenBy(new WorkerId("crew", 1, "node"));
            assertThat(store.replace(free, held)).isTrue();
            assertThat(store.replace(free, held)).as("a stale token").isFalse();
            assertThat(store.find(1)).contains(held);
            assertThat(new PartitionTaker(store).evict(held, true)).isPresent();
            assertThat(store.nextNumber()).isEqualTo(3);

            RejectStore rejects = new RejectStore(sql, "run");
            Reject reject = new Reject(Reject.Stage.READ, "line 2", "", Map.of("name", "é"));
            rejects.add(1, 0, List.of(new Rejection(List.of(reject, reject), List.of(), () -> {})));
            RejectStore.deleteOlderThan(Duration.ofHours(1), sql);
            assertThat(rejects.all()).containsExactly(reject, reject);

            runs.delete("run");
            assertThat(store.all()).isEmpty();
        }
    }
}
