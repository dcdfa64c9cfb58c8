package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A step with no settings gives what one thread would, and stays parallel where the order cannot matter. */
abstract class OrderContract extends StepCases {

    record Price(long id, int cents) {}

    record Entry(Long id, long amount) {}

    record Folded(long id, int cents) {
        Folded {
            id %= 10;
        }
    }

    static final int ROWS = 400;

    @TempDir
    Path folder;

    abstract TestDatabase database();

    /** The definition of a key that the database numbers. */
    abstract String serialKey();

    /** A type of text that takes {@code a} for {@code A}, and one that does not. */
    abstract String caselessText();

    abstract String exactText();

    @Override
    StepRig newRig() {
        return new StepRig(database(), List.of());
    }

    @Test
    void aLaterLineCorrectsAnEarlierOne() throws IOException {
        String target = prices();
        Path file = csv("id,cents", n -> (n > 200 && n <= 220 ? n - 20 : n) + "," + n);

        StepExecution step = run(rig.steps
                .named("load")
                .read(read.csv(file))
                .write(write.table(target).upsert()));

        assertThat(number("select count(*) from " + target + " where cents = id + 20"))
                .isEqualTo(20);
        assertThat(whyOrdered(step)).contains("another line has the same (id)", "anyorder");
    }

    @Test
    void ofTwoLinesWithOneKeyTheLaterIsRejected() throws IOException {
        String target = prices();
        Path file = csv("id,cents", n -> (n == 201 ? 200 : n) + "," + n);

        StepExecution step = run(rig.steps
                .named("load")
                .read(read.csv(file))
                .write(write.table(target))
                .rejectLimit(1));

        assertThat(rejectsOf(step))
                .singleElement()
                .extracting(Reject::place)
                .asString()
                .endsWith("line 202");
    }

    @Test
    void aFileOfDistinctKeysIsUpsertedInParallel() throws IOException {
        Path file = csv("cents,id", n -> n + "," + n * 7919 % 10007);

        assertParallel(run(rig.steps
                .named("load")
                .read(read.csv(file))
                .write(write.table(prices()).upsert())));
    }

    @Test
    void aFileThatLeavesTheKeyToTheDatabaseIsLoadedInParallel() throws IOException {
        String target = table("id " + serialKey() + ", cents int");
        Path file = csv("cents", String::valueOf);

        assertParallel(run(rig.steps
                .named("load")
                .read(read.csv(file))
                .write(write.table(target))
                .rejectLimit(1)));
    }

    @Test
    void keysThatOnlyARecordsConstructorMakesEqualKeepTheirOrder() throws IOException {

        String target = prices();

        run(rig.steps
                .named("load")
                .read(read.csv(csv("id,cents", n -> n + "," + n), Folded.class))
                .write(write.table(target, Folded.class).upsert()));

        assertThat(number("select min(cents) from " + target)).isEqualTo(ROWS - 9);
    }

    @Test
    void keysThatAProcessorChangesInAFilesMapsKeepTheirOrder() throws IOException {
        String target = prices();

        run(rig.steps
                .named("load")
                .read(read.csv(csv("id,cents", n -> n + "," + n)))
                .process(row -> {
                    row.put("id", 1);
                    return row;
                })
                .write(write.table(target).upsert()));

        assertThat(number("select cents from " + target)).isEqualTo(ROWS);
    }

    @Test
    void linesThatDifferInCaseAreOneKeyOfACaselessColumn() throws IOException {
        String target = table("code " + caselessText() + " primary key, cents int");
        Path file = csv("code,cents", n -> (n == 3 ? "K2" : n == 201 ? "K200" : "k" + n) + "," + n);

        run(rig.steps
                .named("load")
                .read(read.csv(file))
                .write(write.table(target).upsert()));

        assertThat(texts("select cents from " + target + " where code in ('k2', 'k200') order by cents"))
                .containsExactly("3", "201");
    }

    @Test
    void anExactKeyDoesNotProveACaselessOne() {
        String source = table("code " + exactText() + " primary key, cents int");
        fill(source, ROWS, n -> "'k" + n + "', " + n);
        String target = table("code " + caselessText() + " primary key, cents int");

        StepExecution step = run(rig.steps
                .named("copy")
                .read(read.table(source))
                .write(write.table(target).upsert()));

        assertThat(whyOrdered(step)).contains("may take two values of code");
    }

    @Test
    void aKeyOfTheSameCollationIsUpsertedInParallel() {
        String columns = "code " + caselessText() + " primary key, cents int";
        String source = table(columns);
        fill(source, ROWS, n -> "'Kö" + n + "', " + n);

        assertParallel(run(rig.steps
                .named("copy")
                .read(read.table(source))
                .write(write.table(table(columns)).upsert())));
    }

    @Test
    void aKeyThatAProcessorCarriesUnderAnotherNameIsUpsertedInParallel() {
        record Invoice(int orderId, int cents) {}
        String target = table("order_id int primary key, cents int");

        assertParallel(run(rig.steps
                .named("bill")
                .read(read.table(filledPrices(), Price.class))
                .process(price -> new Invoice((int) price.id(), price.cents()))
                .write(write.table(target, Invoice.class).upsert())));
    }

    @Test
    void aProcessorThatFoldsKeysIsFoundOutAndKeepsTheOrder() {
        String target = prices();

        StepExecution step =
                run(folding(id -> id % 250, write.table(target, Price.class).upsert()));

        assertThat(number("select count(*) from " + target + " where cents > 250"))
                .isEqualTo(ROWS - 250);
        assertThat(whyOrdered(step)).contains("is not always the source's key");
    }

    @Test
    void insertOrIgnoreKeepsTheFirstOfFoldedKeys() {
        String target = prices();

        run(folding(id -> id % 250, write.table(target, Price.class).insertOrIgnore()));

        assertThat(number("select max(cents) from " + target)).isEqualTo(250);
    }

    @Test
    void aPartOfSeveralTablesKeepsTheOrderToo() {
        String latest = filledPrices();

        run(folding(
                id -> id,
                write.several(Price.class)
                        .one(price -> price, write.table(prices(), Price.class))
                        .one(
                                price -> new Price(1, price.cents()),
                                write.table(latest, Price.class).update("cents"))));

        assertThat(number("select cents from " + latest + " where id = 1")).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(longs = {150, 350})
    void aRowThatMovesOntoALaterOneIsRefusedOnlyIfThatIsWritten(long onto) {
        String target = prices();
        String isWritten = "select count(*) from " + target + " where id = 350";
        ParallelStep step = rig.steps
                .named("move")
                .read(read.table(filledPrices(), Price.class))
                .process(price -> {
                    if (price.id() == 1) {
                        await().until(() -> number(isWritten) == 1);
                    }
                    return price.id() == 1 ? new Price(onto, 1) : price;
                })
                .write(write.table(target, Price.class).upsert())
                .partitions(2)
                .chunkSize(200)
                .build();

        if (onto == 350) {
            assertThat(failureOf(step)).contains("a later row may have been written", "sequential()");
        } else {
            completes(step);
        }
        assertThat(number("select count(*) from " + target + " where cents <> id"))
                .isZero();
    }

    @Test
    void aStatementOfOnesOwnKeepsTheOrderUnlessTheUserGivesTheirWord() {
        String target = filledPrices();
        ItemWriter<Price> update = write.sql("update " + target + " set cents = :cents where id = :id", Price.class);

        assertParallel(run(folding(id -> id, update).anyOrder()));
        run(folding(id -> 1, update));

        assertThat(number("select cents from " + target + " where id = 1")).isEqualTo(ROWS);
    }

    @Test
    void aUniqueValueIsHandedOnInOrder() {
        String target = table("id bigint primary key, cents int unique");
        fill(target, ROWS, n -> n + ", " + (n + 1));

        run(folding(id -> id, write.table(target, Price.class).upsert()));

        assertThat(number("select count(*) from " + target + " where cents = id"))
                .isEqualTo(ROWS);
    }

    @Test
    void aTableThatRefersToItselfGetsItsParentsFirst() throws IOException {
        String target = table("id int primary key, parent int");
        rig.database.execute("alter table %s add foreign key (parent) references %1$s (id)".formatted(target));
        Path file = csv("id,parent", n -> n + "," + (n == 1 ? "" : n - 1));

        StepExecution step = run(rig.steps
                .named("load")
                .read(read.csv(file))
                .write(write.table(target))
                .rejectLimit(ROWS));

        assertThat(number("select count(*) from " + target)).isEqualTo(ROWS);
        assertThat(whyOrdered(step)).contains("refers to itself");
    }

    @Test
    void aStepThatInsertsIntoItsSourceAddsOneRowForEachOldOne() {
        String entries = table("id " + serialKey() + ", amount bigint");
        fill(entries, ROWS, n -> 2 * n + ", 1");

        StepExecution step = run(reversing(entries, entry -> null));

        assertThat(number("select count(*) from " + entries)).isEqualTo(2 * ROWS);
        assertThat(number("select sum(amount) from " + entries)).isZero();
        assertThat(step.getCommitCount()).isGreaterThan(1);
    }

    @Test
    void newRowsBetweenTheOldOnesAreNotReadEither() {
        for (String key : List.of(serialKey(), "bigint primary key")) {
            String entries = table("id " + key + ", amount bigint");
            fill(entries, ROWS, n -> 2 * n + ", 1");

            run(reversing(entries, entry -> entry.id() + 101));

            assertThat(number("select count(*) from " + entries)).isEqualTo(2 * ROWS);
            assertThat(number("select sum(amount) from " + entries)).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select e.id, e.amount from %2$s one join %1$s e on one.n = 1",
                "select e.id, e.amount from %2$s one, %1$s e",
                "select id, amount from %1$s_view"
            })
    void aQueryThatReachesTheTargetByAJoinOrAViewReadsNoNewRow(String query) {
        String entries = table("id bigint primary key, amount bigint");
        fill(entries, ROWS, n -> 2 * n + ", 1");
        String one = table("n int");
        fill(one, 1, String::valueOf);
        rig.database.execute("create view %s_view as select * from %1$s".formatted(entries));

        run(rig.steps
                .named("reverse")
                .read(read.query(query.formatted(entries, one), Entry.class).key("id"))
                .process(entry -> new Entry(entry.id() + 101, -entry.amount()))
                .write(write.table(entries, Entry.class)));

        assertThat(number("select count(*) from " + entries)).isEqualTo(2 * ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "where not exists (select 1 from %s t where t.id = s.id)",
                "left join %s t on t.id = s.id where t.id is null"
            })
    void aQueryForTheRowsThatTheTargetLacksStaysParallel(String lacking) {
        String target = prices();
        String query = "select s.id, s.cents from " + filledPrices() + " s " + lacking.formatted(target);

        assertParallel(run(rig.steps
                .named("copy")
                .read(read.query(query, Price.class).key("id"))
                .write(write.table(target, Price.class))));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, ROWS})
    void aChildWaitsForTheParentOfAnEarlierItem(int rejectLimit) {
        String parents = prices();
        String children = table("id bigint, amount bigint, foreign key (amount) references " + parents + " (id)");
        CountDownLatch childRefused = new CountDownLatch(1);
        TransactionSynchronization refusal = new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                if (status == STATUS_ROLLED_BACK) {
                    childRefused.countDown();
                }
            }
        };

        StepExecution step = run(rig.steps
                .named("load")
                .read(read.table(filledPrices(), Price.class))
                .process(price -> {
                    if (price.id() == 100) {
                        childRefused.await();
                    }
                    if (price.id() > 100) {
                        TransactionSynchronizationManager.registerSynchronization(refusal);
                    }
                    return price;
                })
                .write(write.several(Price.class)
                        .one(price -> price, write.table(parents, Price.class))
                        .one(
                                price -> new Entry(price.id(), Math.max(1, price.id() - 25)),
                                write.table(children, Entry.class)))
                .rejectLimit(rejectLimit));

        assertThat(number("select count(*) from " + children)).isEqualTo(ROWS);
        assertThat(whyOrdered(step)).contains("an earlier item");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 350})
    void aNewRejectLimitSetsARowAsideOnlyIfNoLaterOneHasTakenItsKey(int twin) throws IOException {
        String target = prices();
        Path file = csv("id,cents", n -> (n == 2 ? twin : n) + "," + n);
        IntFunction<Job> load = limit -> rig.job(
                target,
                rig.steps
                        .named("load")
                        .read(read.csv(file, Price.class))
                        .write(write.table(target, Price.class))
                        .listener(new ItemWriteListener<Price>() {
                            @Override
                            public void beforeWrite(Chunk<? extends Price> prices) {
                                if (prices.getItems().get(0).id() == 1) {
                                    await().until(() ->
                                            number("select count(*) from " + target + " where id = 350") == 1);
                                }
                            }
                        })
                        .rejectLimit(limit)
                        .partitions(2)
                        .chunkSize(25)
                        .build());
        failureOf(load.apply(0));

        if (twin == 350) {
            assertThat(failureOf(load.apply(1))).contains("the wrong one would be set aside", "anyOrder");
        } else {
            assertThat(rejectsOf(completes(load.apply(1))))
                    .singleElement()
                    .extracting(Reject::place)
                    .asString()
                    .endsWith("line 3");
        }
    }

    @Test
    void aProcessorThatMapsKeysOneToOneCompletes() {
        String target = prices();

        run(folding(id -> id + 1, write.table(target, Price.class).upsert()));

        assertThat(number("select count(*) from " + target + " where id = cents + 1"))
                .isEqualTo(ROWS);
    }

    @Test
    void aRowThatAnUpdateMovesAheadIsChangedOnce() {
        String prices = filledPrices();

        run(rig.steps
                .named("raise")
                .read(read.table(prices, Price.class).key("cents"))
                .process(price -> new Price(price.id(), price.cents() + 100))
                .write(write.table(prices, Price.class).update("cents")));

        assertThat(number("select count(*) from " + prices + " where cents = id + 100"))
                .isEqualTo(ROWS);
    }

    @Test
    void rowsThatAreUpsertedWhereTheyWereReadStayParallel() {
        String prices = filledPrices();

        StepExecution step = run(rig.steps
                .named("raise")
                .read(read.table(prices, Price.class))
                .write(write.table(prices, Price.class).upsert()));

        assertThat(whyOrdered(step)).isEmpty();
        assertThat(step.getCommitCount()).isGreaterThan(1);
    }

    @Test
    void theApplicationsNextInsertFollowsTheCopiedKeys() {
        String target = table("id " + serialKey() + ", cents int");

        run(folding(id -> id, write.table(target, Price.class)));
        rig.database.execute("insert into " + target + " (cents) values (0)");

        assertThat(number("select id from " + target + " where cents = 0")).isEqualTo(ROWS + 1);
    }

    ParallelStepBuilder folding(LongUnaryOperator key, ItemWriter<Price> writer) {
        return rig.steps
                .named("fold")
                .read(read.table(filledPrices(), Price.class))
                .process(price -> new Price(key.applyAsLong(price.id()), price.cents()))
                .write(writer);
    }

    private ParallelStepBuilder reversing(String entries, Function<Entry, Long> key) {
        return rig.steps
                .named("reverse")
                .read(read.table(entries, Entry.class))
                .process(entry -> new Entry(key.apply(entry), -entry.amount()))
                .write(write.table(entries, Entry.class));
    }

    /** With partitions and chunks so small that a few rows would be written out of order. */
    StepExecution run(ParallelStepBuilder step) {
        return completes(step.partitions(4).chunkSize(25).build());
    }

    static void assertParallel(StepExecution step) {
        assertThat(whyOrdered(step)).isEmpty();
        assertThat((Map<?, ?>) step.getExecutionContext().get("clusterboost.partitions"))
                .hasSizeGreaterThanOrEqualTo(4);
    }

    /** In lower case, as some databases spell names in capitals. */
    static String whyOrdered(StepExecution step) {
        return note(step, "Order").toLowerCase(Locale.ROOT);
    }

    static String note(StepExecution step, String subject) {
        return step.getExecutionContext().get("clusterboost.notes") instanceof Map<?, ?> notes
                ? Objects.toString(notes.get(subject), "")
                : "";
    }

    String prices() {
        return table("id bigint primary key, cents int");
    }

    String filledPrices() {
        String prices = prices();
        fill(prices, ROWS, n -> n + ", " + n);
        return prices;
    }

    Path csv(String header, IntFunction<String> line) throws IOException {
        return Files.write(
                folder.resolve(UUID.randomUUID() + ".csv"),
                Stream.concat(Stream.of(header), IntStream.rangeClosed(1, ROWS).mapToObj(line))
                        .toList());
    }
}
