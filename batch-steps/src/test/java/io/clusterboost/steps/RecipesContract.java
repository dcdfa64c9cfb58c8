package io.clusterboost.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.UpdateWriter;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.util.Assert;

/** Groups, exports, statements per range and updates, as they must be on every database. */
abstract class RecipesContract extends StepCases {

    record Entry(int id, String account, int amount) {}

    record Head(String account, int total) {}

    record Statement(Head head, List<Entry> lines) {

        static Statement of(List<Entry> entries) {
            int total = entries.stream().mapToInt(Entry::amount).sum();
            return new Statement(new Head(entries.get(0).account(), total), entries);
        }
    }

    record Fix(int id, int n, int version, String other) {}

    abstract TestDatabase database();

    @Override
    StepRig newRig() {
        return new StepRig(database(), List.of());
    }

    private String ledger(int rows, int accounts) {
        String table = table("id int primary key, account varchar(10) not null, amount int");
        fill(table, rows, n -> n + ", 'a" + n * n % accounts + "', " + n);
        return table;
    }

    @Test
    void everyGroupIsOneItemInOrderWhateverDividesTheWork() {
        String entries = ledger(600, 61);
        Map<String, List<Integer>> expected = IntStream.rangeClosed(1, 600)
                .mapToObj(n -> 601 - n)
                .collect(Collectors.groupingBy(n -> "a" + n * n % 61));
        JdbcSource<Entry> rows = read.table(entries, Entry.class).key("amount desc");
        JdbcSource<Entry> query =
                read.query("select * from " + entries, Entry.class).key("id desc");

        for (JdbcSource<Entry> source : List.of(rows, rows.pageSize(7), rows.cursor(), query)) {
            String target = table("account varchar(10), ids varchar(500)");
            Consumer<Integer> outage = outageAt(600, 590);
            completes(rig.steps
                    .named("groups")
                    .read(source.groupBy("account"))
                    .process(group -> {
                        outage.accept(group.get(0).id());
                        return Map.<String, Object>of(
                                "account",
                                group.get(0).account(),
                                "ids",
                                group.stream().map(Entry::id).toList().toString());
                    })
                    .write(write.table(target))
                    .partitions(5)
                    .chunkSize(2)
                    .build());

            assertThat(texts("select concat(account, ids) from " + target))
                    .containsExactlyInAnyOrderElementsOf(expected.entrySet().stream()
                            .map(group -> group.getKey() + group.getValue())
                            .toList());
        }
    }

    @Test
    void theDatabaseDecidesWhichValuesAreOneGroup() {
        String entries = table("id int primary key, account varchar(10) not null, amount int");
        fill(entries, 40, n -> n + ", '" + (n % 2 == 0 ? "a" : "A") + n % 5 + "', 1");
        String target = rig.newTable();

        completes(rig.steps
                .named("groups")
                .read(read.table(entries, Entry.class).pageSize(3).groupBy("account"))
                .process(group -> new Row(group.size()))
                .write(rig.into(target))
                .build());

        assertThat(texts("select n from " + target))
                .isEqualTo(texts("select count(*) from " + entries + " group by account"));
    }

    @Test
    void aRowLimitReachesToTheEndOfItsGroup() {
        String entries = table("id int primary key, account varchar(10) not null, amount int");
        fill(entries, 30, n -> n + ", 'a" + n % 3 + "', 1");
        String target = rig.newTable();

        completes(rig.steps
                .named("groups")
                .read(read.table(entries, Entry.class).maxRows(11).groupBy("account"))
                .process(group -> new Row(group.size()))
                .write(rig.into(target))
                .build());

        assertThat(rig.rowsOf(target)).containsExactly(10, 10);
    }

    @Test
    void aQueryThatDoesNotOrderItsGroupsIsRefused() {
        Source<List<Entry>> groups = read.query("select * from " + ledger(5, 2) + " order by account, id", Entry.class)
                .groupBy("account");

        assertThat(failureOf(rig.steps
                        .named("groups")
                        .read(groups)
                        .write(chunk -> {})
                        .build()))
                .contains("would come in any order", "key(...)");
    }

    @Test
    void aRejectTakesItsWholeGroupOutOfEveryTableAndTotal() {
        String entries = table("id int primary key, account varchar(10) not null, amount int");
        fill(entries, 12, n -> n + ", 'a" + n % 4 + "', " + (n == 5 ? "null" : n));
        String heads = table("account varchar(10), total int");
        String lines = table("id int check (id <> 6), account varchar(10), amount int");

        StepExecution step = completes(rig.steps
                .named("ledger")
                .read(read.table(entries, Entry.class).groupBy("account"))
                .sum("entries", List::size)
                .process(Statement::of)
                .sum("total", statement -> statement.head().total())
                .write(write.several(Statement.class)
                        .one(Statement::head, write.table(heads, Head.class))
                        .many(Statement::lines, write.table(lines, Entry.class)))
                .rejectLimit(2)
                .build());

        assertThat(texts("select account from " + heads)).containsExactlyInAnyOrder("a0", "a3");
        assertThat(texts("select id from " + lines)).containsExactlyInAnyOrder("3", "7", "11", "4", "8", "12");
        assertThat(rejectsOf(step)).extracting(reject -> reject.row().get("id")).containsExactly(null, "2", "6", "10");
        assertThat(step.getJobExecution().getExecutionContext().toMap())
                .containsEntry("entries", BigDecimal.valueOf(6))
                .containsEntry("total", BigDecimal.valueOf(45));
    }

    @Test
    void anExportIsInKeyOrderAndAppearsOnlyWhenComplete(@TempDir Path folder) throws IOException {
        String entries = ledger(900, 7);
        Path file = folder.resolve("out.csv.gz");
        AtomicBoolean broken = new AtomicBoolean(true);
        Job job = job(rig.steps
                .named("export")
                .read(read.table(entries, Entry.class))
                .process(entry -> {
                    Assert.state(entry.id() != 700 || !broken.getAndSet(false), "broken");
                    return entry;
                })
                .sum("amount", Entry::amount)
                .export(write.csv(file, Entry.class).trailer(all -> List.of("T", all.rows(), all.total("amount"))))
                .partitions(4)
                .chunkSize(50)
                .build());

        assertThat(failureOf(job)).contains("broken");
        assertThat(folder).isEmptyDirectory();
        completes(job);

        try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
            assertThat(new String(in.readAllBytes(), UTF_8))
                    .isEqualTo(IntStream.rangeClosed(1, 900)
                            .mapToObj(n -> n + ",a" + n * n % 7 + "," + n + "\n")
                            .collect(Collectors.joining("", "id,account,amount\n", "T,900,405450\n")));
        }
        assertThat(folder.toFile().list()).containsExactly("out.csv.gz");
        rig.context.getBean(CheckpointCleaner.class).sweep();
        assertThat(number("select count(*) from cb_piece")).isZero();
    }

    @Test
    void anEmptyTableExportsItsHeader(@TempDir Path folder) {
        String empty = table("id int primary key, name varchar(5)");

        completes(rig.steps
                .named("export")
                .read(read.table(empty))
                .export(write.csv(folder.resolve("out.csv")))
                .build());

        assertThat(folder.resolve("out.csv")).content().isEqualToIgnoringCase("id,name\n");
    }

    @Test
    void aStatementChangesEachRowOnce() {
        String numbered = table("id bigint primary key, n int");
        fill(numbered, 500, n -> (n * n - 50) + ", 0");
        String named = table("a varchar(5), b int, n int, primary key (a, b)");
        fill(named, 500, n -> "'k" + n % 7 + "', " + n + ", 0");

        StepExecution step = completes(rig.steps
                .named("fix")
                .execute(read.table(numbered)
                        .param("by", 2)
                        .perRange("update " + numbered + " set n = n + :by where id > :from and id <= :to and id > 0"))
                .partitions(3)
                .build());
        completes(rig.steps
                .named("fix")
                .execute(read.table(named).perRange("update " + named + " set n = n + 2 where :range"))
                .chunkSize(50)
                .build());

        assertThat(List.of(step.getReadCount(), step.getWriteCount())).containsExactly(500L, 493L);
        assertThat(texts("select distinct n from " + numbered + " where id > 0"))
                .containsExactly("2");
        assertThat(texts("select distinct n from " + named)).containsExactly("2");
    }

    @Test
    void aStatementThatMeetsALockLetsGoOfItsOwnAndTriesAgain() throws SQLException {
        String table = table("id int primary key, n int");
        fill(table, 20, n -> n + ", 0");
        Job job = job(rig.steps
                .named("fix")
                .execute(read.table(table).perRange("update " + table + " set n = n + 1 where :range"))
                .lockTimeout(Duration.ofMillis(50))
                .build());

        CompletableFuture<StepExecution> done;
        try (Connection user = rig.database.dataSource().getConnection();
                java.sql.Statement statement = user.createStatement()) {
            user.setAutoCommit(false);
            statement.execute("update " + table + " set n = n + 10 where id = 20");
            done = launch(job);
            String run = new RunContext(running(job)).runId().orElseThrow();
            // Each try takes the partition again.
            await().until(() -> number("select max(token) from cb_partition where run_id = '" + run + "'") > 1);
            user.commit();
        }
        done.join();

        assertThat(rig.rowsOf(table)).hasSize(20).containsOnly(1, 11).containsOnlyOnce(11);
    }

    @Test
    void anUpdateSetsOnlyItsColumnsAndNeedsItsRowAndVersion() {
        String table = table("id int primary key, n int, version int, other varchar(5)");
        fill(table, 5, n -> n + ", 0, " + (n == 3 ? 8 : 7) + ", 'kept'");
        ParallelStepBuilder step = rig.steps
                .named("update")
                .read(Numbers.upTo(6))
                .process(n -> new Fix(n, n, 7, "lost"))
                .write(write.table(table, Fix.class).update("n").version("version"))
                .partitions(1);

        assertThat(failureOf(step.build())).containsIgnoringCase("number 3: no row has id = '3' and version = '7'");
        assertThat(rig.rowsOf(table)).containsOnly(0);

        assertThat(rejectsOf(completes(step.rejectLimit(2).build())))
                .extracting(Reject::place)
                .containsExactly("number 3", "number 6");
        assertThat(texts("select concat(n, '/', version, '/', other) from " + table + " order by id"))
                .containsExactly("1/8/kept", "2/8/kept", "0/8/kept", "4/8/kept", "5/8/kept");
    }

    @Test
    void ofTwoUpdatesOfOneRowTheLaterWins() {
        String table = table("id int primary key, n int");
        fill(table, 2, n -> n + ", 0");
        UpdateWriter<Fix> writer = write.table(table, Fix.class).update("n");

        writer.write(Chunk.of(new Fix(1, 1, 0, ""), new Fix(2, 2, 0, "")));
        assertThat(rig.rowsOf(table)).containsExactly(1, 2);
        writer.write(Chunk.of(new Fix(1, 3, 0, ""), new Fix(1, 4, 0, "")));
        assertThat(rig.rowsOf(table)).containsExactly(2, 4);
    }
}
