package io.clusterboost.steps.internal.reject;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.Reject;
import io.clusterboost.steps.internal.partition.StepTables;
import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class RejectStoreIT {

    private final TestDatabase database = TestDatabase.postgres();
    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
    private final RejectStore store = new RejectStore(new Sql(database.dataSource()), "run");

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void pagesKeepTheOrderAcrossGapsAndLargeGroups() {
        store(0, 700, 1800, 1);
        store(3, 1, 3, 1500);
        store(4, 1, 501, 2);

        assertThat(store.all().map(Reject::place).toList())
                .isEqualTo(jdbc.queryForList(
                        "select place from cb_reject order by partition_no, reject_no, member_no", String.class));
    }

    /** By the server's own count, which a transaction can read for itself. */
    @Test
    void listingTouchesEachRowAFewTimesAtMost() {
        int rejects = 100_000;
        store(0, 1, rejects, 1);

        long touched = new TransactionTemplate(new JdbcTransactionManager(database.dataSource())).execute(status -> {
            assertThat(store.all().count()).isEqualTo(rejects);
            return jdbc.queryForObject(
                    "select pg_stat_get_xact_tuples_returned('cb_reject'::regclass)"
                            + " + pg_stat_get_xact_tuples_returned('cb_reject_pkey'::regclass)",
                    Long.class);
        });

        assertThat(touched).isBetween((long) rejects, 4L * rejects);
    }

    private void store(int partition, int first, int last, int members) {
        StepTables.SCHEMA.ensure(database.dataSource());
        jdbc.update(
                "insert into cb_reject (run_id, partition_no, reject_no, member_no, stage, place, row_data, rejected_at)"
                        + " select 'run', ?, n, m, 'READ', concat_ws('/', ?, n, m), '', 0"
                        + " from generate_series(?, ?) n, generate_series(0, ?) m",
                partition,
                partition,
                first,
                last,
                members - 1);
    }
}
