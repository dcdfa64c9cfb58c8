package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Test;

class ComparisonTest {

    @Test
    void countsMissingDoubledAndChangedRowsThoughTheTotalsAgree() {
        try (TestDatabase database = TestDatabase.postgres()) {
            database.execute(
                    "create table s as select id, 'a' as label, 1.5 as amount from generate_series(1, 7) id",
                    "create table t as select * from s where id in (2, 3)",
                    "insert into t values (2, 'a', 1.5), (4, 'b', 1.5), (5, 'a', 1.6), (0, 'a', 1.5), (8, 'a', 1.5)");

            assertThat(Comparison.of(database.dataSource(), "s", database.dataSource(), "t"))
                    .isEqualTo(new Comparison(7, 5, 1, 4));
            assertThat(Comparison.of(database.dataSource(), "s", database.dataSource(), "s")
                            .isExact())
                    .isTrue();
        }
    }
}
