package io.clusterboost.steps.internal.loss;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.test.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class WitnessesIT {

    private static final String SCANNED = "select seq_tup_read from pg_stat_xact_user_tables where relname = 'target'";

    @Test
    void aTableThatHasGrownIsNotScannedForThem() {
        try (TestDatabase database = TestDatabase.postgres()) {
            database.execute(
                    "create table target (id int primary key) with (autovacuum_enabled = off)",
                    "insert into target select generate_series(1, 8)",
                    "analyze target");
            Table table = Table.named(database.dataSource(), "target", IllegalStateException::new);
            Sql sql = new Sql(database.dataSource());
            JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

            // One transaction keeps one session, with its plans and its count of scanned rows.
            new TransactionTemplate(new JdbcTransactionManager(database.dataSource())).executeWithoutResult(status -> {
                for (int partition = 0; partition < 20; partition++) {
                    assertThat(from(1, table).areGone(sql, table)).isFalse();
                }
                // Large enough that a fresh plan prefers the index.
                jdbc.execute("insert into target select generate_series(9, 200000)");
                Long before = jdbc.queryForObject(SCANNED, Long.class);

                assertThat(from(190_000, table).areGone(sql, table)).isFalse();

                assertThat(jdbc.queryForObject(SCANNED, Long.class)).isEqualTo(before);
            });
        }
    }

    @Test
    void aFewAreFoundHoweverManyPartitionsHaveSomeOrNone() {
        try (TestDatabase database = TestDatabase.postgres()) {
            database.execute(
                    "create table target (id int primary key)",
                    "create table cb_partition (run_id text, partition_no int, witnesses text)",
                    "insert into cb_partition select 'run', generate_series(1, 100)");
            Table table = Table.named(database.dataSource(), "target", IllegalStateException::new);
            WitnessStore store = new WitnessStore(new Sql(database.dataSource()), "run");
            for (int partition = 51; partition <= 100; partition++) {
                store.put(partition, Map.of(table.quotedName(), from(partition, table)));
            }

            assertThat(store.some()).hasSize(32).allMatch(byTable -> byTable.containsKey(table.quotedName()));
        }
    }

    private static Witnesses from(int id, Table table) {
        return Witnesses.withKeys(
                table.key(),
                IntStream.range(id, id + Witnesses.MOST).mapToObj(List::of).toList());
    }
}
