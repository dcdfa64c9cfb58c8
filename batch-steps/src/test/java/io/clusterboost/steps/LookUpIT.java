package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.test.TestDatabase;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.jdbc.core.JdbcTemplate;

/** What a step does with the rows that it finds, and with those that it does not. */
class LookUpIT extends CallCases {

    record Merchant(int id, int rank) {}

    private String merchants;

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of());
    }

    @BeforeEach
    void eightMerchants() {
        merchants = table("id int primary key, rank int");
        fill(merchants, 8, n -> n + ", " + n % 4);
    }

    private JdbcSource<Merchant> merchants() {
        return read.table(merchants, Merchant.class);
    }

    private ParallelStepBuilder lookingUp(int count, JdbcSource<Merchant> rows) {
        return numbers(count)
                .lookUp(n -> n, rows, (n, merchant) -> new Row(merchant.id()))
                .write(rig.into(table));
    }

    @Test
    void aMissingRowFailsTheStepAndNamesTheItem() {
        assertThat(failureOf(lookingUp(9, merchants()).build()))
                .contains("9: " + merchants + " has no row for its key");
    }

    @Test
    void aMissingRowIsRejectedWhereThatIsAllowed() {
        StepExecution step = completes(lookingUp(10, merchants()).rejectLimit(2).build());

        assertThat(rejectsOf(step)).hasSize(2);
        rig.assertHoldsOneTo(8, table);
        assertThat(StepRuns.of(step).orElseThrow().stages())
                .extracting(StepRun.Stage::name)
                .containsExactly("lookUp");
    }

    @Test
    void aSecondRowIsNotSilentlyLeftOut() {
        assertThat(failureOf(lookingUp(1, merchants().key("rank")).build())).contains("has 2 rows for its key");
    }

    @Test
    void theFunctionDecidesWhatAnOptionalRowMeans() {
        completes(numbers(10)
                .lookUpOptional(
                        n -> n,
                        merchants(),
                        (n, found) ->
                                n == 10 ? null : new Row(found.map(Merchant::id).orElse(9)))
                .write(rig.into(table))
                .build());

        rig.assertHoldsOneTo(9, table);
    }

    @Test
    void severalRowsComeInTheOrderOfTheTablesKey() {
        rig.database.execute("update " + merchants + " set rank = 1 where id = 1");

        completes(numbers(1)
                .lookUpAll(
                        n -> n,
                        merchants().key("rank"),
                        (n, all) -> new Row(10 * all.get(0).id() + all.get(1).id()))
                .write(rig.into(table))
                .build());

        assertThat(rig.rowsOf(table)).containsExactly(15);
    }

    @Test
    void aKeyThatIsNoNumberIsABadRow() {
        StepExecution step = completes(numbers(8)
                .lookUp(n -> n == 8 ? "secret" : "00" + n, merchants(), (n, merchant) -> new Row(merchant.id()))
                .write(rig.into(table))
                .rejectLimit(1)
                .build());

        rig.assertHoldsOneTo(7, table);
        assertThat(rejectsOf(step).get(0).reason())
                .contains("its key for " + merchants)
                .doesNotContain("secret");
    }

    @Test
    void itemsWithOneKeyDoNotShareARowThatTheyCanChange() {
        completes(numbers(5)
                .lookUp(n -> 1, read.table(merchants), (n, row) -> new Row((Integer) row.put("id", 0) * n))
                .write(rig.into(table))
                .build());

        rig.assertHoldsOneTo(5, table);
    }

    @Test
    void aChunkTakesOneQueryInAnotherDatabase() {
        try (TestDatabase other = TestDatabase.h2()) {
            other.execute(
                    "create table merchant (id int primary key, rank int) as select x, 0 from system_range(1, 300)",
                    "set query_statistics true");

            completes(lookingUp(300, read.using(other.dataSource()).table("merchant", Merchant.class))
                    .chunkSize(100)
                    .sequential()
                    .build());

            rig.assertHoldsOneTo(300, table);
            assertThat(new JdbcTemplate(other.dataSource())
                            .queryForObject(
                                    "select sum(execution_count) from information_schema.query_statistics"
                                            + " where sql_statement like '%unnest(cast%'",
                                    Integer.class))
                    .isEqualTo(3);
        }
    }

    @Test
    void everyChunkSeesTheSameTime() {
        Set<Object> times = ConcurrentHashMap.newKeySet();

        completes(numbers(8)
                .lookUp(
                        n -> n,
                        read.query("select id, now() t from " + merchants).key("id"),
                        (n, row) -> {
                            times.add(row.get("t"));
                            return new Row(n);
                        })
                .write(rig.into(table))
                .chunkSize(1)
                .build());

        assertThat(times).hasSize(1);
    }

    @Test
    void aRestartThatLooksUpOtherRowsIsRefused() {
        IntFunction<Job> upTo = last -> rig.job(
                "job" + table,
                numbers(8)
                        .lookUp(n -> n, job -> merchants().where("id <= :last", "last", last), (n, row) -> new Row(n))
                        .write(rig.into(table))
                        .chunkSize(2)
                        .sequential()
                        .build());
        failureOf(upTo.apply(5));

        assertThat(failureOf(upTo.apply(8))).contains("the rows of lookUp");
    }

    @Test
    void aQueryWithNoKeyIsRefused() {
        assertThat(failureOf(lookingUp(1, read.query("select * from " + merchants, Merchant.class))
                        .build()))
                .contains("Name its columns with key(...)");
    }
}
