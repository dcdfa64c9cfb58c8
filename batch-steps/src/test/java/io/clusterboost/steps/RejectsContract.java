package io.clusterboost.steps;

import static io.clusterboost.steps.ParallelStepContract.stepOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.Reject.Stage;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.transaction.PlatformTransactionManager;

/** What must hold for rejected rows on every database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class RejectsContract {

    record Payment(int id, String iban, int amount) {}

    static final class UnknownAccountException extends Exception {
        private static final long serialVersionUID = 1L;

        UnknownAccountException(String iban) {
            super("No account " + iban);
        }
    }

    private static final String PAYMENTS = """
            id,iban,amount
            1,DE01,10
            2,DE02,ten
            3,XX03,30
            4,DE04 far too long,40
            1,DE05,50
            6,DE06,60
            """;

    StepRig rig;
    private Rejects rejects;
    private Readers read;
    private Writers write;

    abstract TestDatabase database();

    @BeforeAll
    void start() {
        rig = new StepRig(database(), List.of(), "batch.reject-retention=1d");
        rejects = rig.context.getBean(Rejects.class);
        read = rig.context.getBean(Readers.class);
        write = rig.context.getBean(Writers.class);
        rig.database.execute("create table payments (id int primary key, iban varchar(8) not null, amount int)");
    }

    @AfterAll
    void stop() {
        rig.close();
    }

    @Test
    void setsRowsAsideAtEachStageAndTheCorrectedExportLoads(@TempDir Path folder) throws IOException {
        JobExecution first =
                rig.run(payments(emptyAndSave(folder)).rejectLimit(4).build());

        StepExecution step = stepOf(first);
        assertThat(first.getAllFailureExceptions()).isEmpty();
        assertThat(first.getStatus()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(step.getExitStatus().getExitCode()).isEqualTo(Rejects.EXIT_CODE);
        assertThat(List.of(step.getReadCount(), step.getWriteCount(), step.getFilterCount()))
                .containsExactly(5L, 2L, 0L);
        assertThat(List.of(step.getReadSkipCount(), step.getProcessSkipCount(), step.getWriteSkipCount()))
                .containsExactly(1L, 1L, 2L);
        assertThat(rejects.list(step))
                .extracting(
                        Reject::stage,
                        reject -> reject.place().replaceAll(".*, ", ""),
                        reject -> reject.row().get("amount"))
                .containsExactly(
                        tuple(Stage.READ, "line 3", "ten"),
                        tuple(Stage.PROCESS, "line 4", "30"),
                        tuple(Stage.WRITE, "line 5", "40"),
                        tuple(Stage.WRITE, "line 6", "50"));
        assertThat(rejects.list(step).map(Reject::reason).toList().toString())
                .contains("'ten'", "No account XX03", "'DE04 far too long' is longer than 8");

        Path export = folder.resolve("rejects.csv");
        rejects.export(step, export);
        Files.writeString(
                export,
                Files.readString(export)
                        .replace(";ten", ";20")
                        .replace("XX03", "DE03")
                        .replace(" far too long", "")
                        .replace("1;DE05", "5;DE05"));
        JobExecution second = rig.run(payments(export).rejectLimit(4).build());

        assertThat(stepOf(second).getExitStatus().getExitCode()).isEqualTo("COMPLETED");
        assertThat(rig.jdbc().queryForList("select amount from payments order by id", Integer.class))
                .containsExactly(10, 20, 30, 40, 50, 60);
    }

    @Test
    void aRefusedRowOfAQueryWithNoKeyLosesWhatItsProcessorWrote() {
        String source = rig.newTable();
        rig.database.execute("insert into " + source + " values (1), (2), (-3), (4)");
        String journal = rig.newTable();
        String target = positiveOnly();

        rig.run(rig.steps
                .named("load")
                .read(read.query("select n from " + source, StepRig.Row.class))
                .process(row -> {
                    rig.jdbc().update("insert into " + journal + " values (?)", row.n());
                    return row;
                })
                .write(rig.into(target))
                .rejectLimit(1)
                .build());

        assertThat(rig.rowsOf(journal)).containsExactly(1, 2, 4).isEqualTo(rig.rowsOf(target));
    }

    @Test
    void anExportLoadsTheSameValuesOrNone(@TempDir Path folder) throws IOException {
        record Note(int id, String body, BigDecimal amount) {}
        rig.database.execute("create table notes (id int, body varchar(9), amount numeric(9, 3))");
        Path file = Files.writeString(
                folder.resolve("notes.csv"),
                "id;body;amount\n1;a;0,5\n2;;1.234\n3;\"\";\n4;b;7;8\n5;c\n6;=1+1;-2\n7;'x;\n");
        Path export = folder.resolve("rejects.csv");
        Function<Source<Note>, JobExecution> load = source -> rig.run(rig.steps
                .named("notes")
                .read(source)
                .write(write.table("notes", Note.class))
                .rejectLimit(9)
                .build());
        rig.database.execute("alter table notes add constraint only_first check (id = 1)");
        rejects.export(stepOf(load.apply(read.csv(file, Note.class))), export);
        rig.database.execute("alter table notes drop constraint only_first");

        JobExecution guessing = load.apply(read.csv(export, Note.class));
        JobExecution told = load.apply(read.csv(export, Note.class).decimalMark(','));

        assertThat(guessing.getAllFailureExceptions())
                .singleElement()
                .asString()
                .contains("decimalMark");
        assertThat(stepOf(told).getReadSkipCount()).isEqualTo(2);
        assertThat(rig.jdbc()
                        .query(
                                "select body, amount from notes order by id",
                                (row, n) -> row.getString(1) + "|" + row.getString(2)))
                .containsExactly("a|0.500", "null|1234.000", "|null", "=1+1|-2.000", "'x|null");
        assertThat(export).content().contains(";'=1+1;-2");
    }

    @Test
    void aSensitiveValueIsNeitherShownNorStored(@TempDir Path folder) throws IOException {
        Path file = emptyAndSave(folder);
        Files.writeString(file, PAYMENTS + "7,7,DE07,70\n");

        StepExecution lenient = stepOf(rig.run(
                payments(file).rejectLimit(9).sensitive("IBAN", "amount").build()));
        JobExecution strict = rig.run(payments(file).sensitive("iban", "amount").build());
        JobExecution misspelt =
                rig.run(payments(file).rejectLimit(9).sensitive("ibna").build());

        assertThat(rejects.list(lenient)).hasSize(5);
        assertThat(rejects.list(lenient).toList().toString()).doesNotContain("DE0", "XX03", "'ten'", "=ten");
        StringWriter trace = new StringWriter();
        strict.getAllFailureExceptions().get(0).printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).contains("line 3: column amount").doesNotContain("'ten'");
        assertThat(misspelt.getAllFailureExceptions().toString()).contains("ibna is not among");
    }

    @Test
    void aSensitiveKeyIsLeftOutOfThePlace() {
        rig.database.execute(
                "create table cards (card_no varchar(9) primary key, n int)", "insert into cards values ('SECRET', 1)");

        StepExecution step = stepOf(rig.run(rig.steps
                .named("cards")
                .read(read.table("cards"))
                .write(write.table("cards"))
                .rejectLimit(1)
                .sensitive("cardNo")
                .build()));

        assertThat(rejects.list(step))
                .singleElement()
                .asString()
                .containsIgnoringCase("n=1")
                .doesNotContain("SECRET");
    }

    /** Bad rows at random, outages that strike once at random, and our writer or one that cannot name the row. */
    @ParameterizedTest
    @CsvSource({"1, 0.002, true", "2, 0.05, true", "3, 0.01, false", "4, 0.9, false"})
    void everyRowIsWrittenOrRejectedOnce(int seed, double share, boolean ours) {
        int count = share > 0.5 ? 100 : 1500;
        Random random = new Random(seed);
        Set<Integer> bad = new HashSet<>(IntStream.rangeClosed(1, count)
                .filter(n -> random.nextDouble() < share)
                .boxed()
                .toList());
        Set<Integer> outages = ConcurrentHashMap.newKeySet();
        random.ints(2, 1, count).forEach(outages::add);
        String table = positiveOnly();
        ItemWriter<Row> oneByOne =
                chunk -> chunk.forEach(row -> rig.jdbc().update("insert into " + table + " values (?)", row.n()));

        JobExecution execution = rig.run(rig.steps
                .named("load")
                .read(Numbers.upTo(count))
                .process(n -> {
                    if (outages.remove(n)) {
                        throw new SQLException("deadlock", "40001");
                    }
                    return new Row(bad.contains(n) ? -n : n);
                })
                .write(ours ? rig.into(table) : oneByOne)
                .transactionManager(rig.context.getBean(PlatformTransactionManager.class))
                .rejectLimit(bad.size())
                .rejectOn(SQLException.class)
                .build());

        assertThat(execution.getAllFailureExceptions()).isEmpty();
        List<Integer> rejected = numbers(execution);
        assertThat(rejected).containsExactlyInAnyOrderElementsOf(bad).isNotEmpty();
        List<Integer> all = new ArrayList<>(rig.rowsOf(table));
        all.addAll(rejected);
        assertThat(all.stream().sorted())
                .isEqualTo(IntStream.rangeClosed(1, count).boxed().toList());
    }

    @Test
    void theLimitHoldsOverRestartsAndCanBeRaised() {
        String table = positiveOnly();
        LongFunction<JobExecution> run = limit -> rig.run(
                rig.job(
                        "limited",
                        rig.steps
                                .named("load")
                                .read(new Undivided<>(Numbers.upTo(50)))
                                .process(n -> new Row(n % 10 == 0 ? -n : n))
                                .write(rig.into(table))
                                .partitions(1)
                                .chunkSize(5)
                                .rejectLimit(limit)
                                .build()),
                new JobParameters());

        JobExecution failed = run.apply(3);
        JobExecution failedAgain = run.apply(3);
        JobExecution completed = run.apply(5);

        assertThat(List.of(failed, failedAgain))
                .allSatisfy(execution -> assertThat(execution.getAllFailureExceptions())
                        .singleElement()
                        .asString()
                        .contains("More than 3 rows were rejected. number 40"));
        assertThat(numbers(completed)).containsExactly(10, 20, 30, 40, 50);
        assertThat(List.of(failed, failedAgain, completed))
                .extracting(each -> stepOf(each).getWriteSkipCount())
                .containsExactly(3L, 0L, 2L);
        assertThat(rig.rowsOf(table)).hasSize(45);
    }

    @Test
    void chunksThatPassTheLimitTogetherFailTheStep() {
        CyclicBarrier bothHaveRejected = new CyclicBarrier(2);
        Step step = rig.steps
                .named("load")
                .read(Numbers.upTo(4))
                .process(n -> {
                    if (n % 2 == 1) {
                        throw new BadDataException("odd");
                    }
                    bothHaveRejected.await(1, TimeUnit.MINUTES);
                    return new Row(n);
                })
                .write(rig.into(rig.newTable()))
                .partitions(2)
                .chunkSize(2)
                .rejectLimit(1)
                .build();

        assertThat(rig.run(step).getAllFailureExceptions())
                .singleElement()
                .asString()
                .contains("More than 1 rows");
    }

    @Test
    void aBugIsNeverAReject() {
        JobExecution inProcessor = rig.run(rig.steps
                .named("load")
                .read(Numbers.upTo(3))
                .process(n -> new Row(List.of(1, 2).get(n)))
                .write(rig.into(rig.newTable()))
                .rejectLimit(9)
                .build());
        JobExecution inNames = rig.run(rig.steps
                .named("load")
                .read(Numbers.upTo(3))
                .process(n -> Map.<String, Object>of("id", 100 + n))
                .write(write.table("payments"))
                .rejectLimit(9)
                .build());

        assertThat(List.of(inProcessor, inNames)).allSatisfy(execution -> {
            assertThat(execution.getStatus()).isEqualTo(BatchStatus.FAILED);
            assertThat(rejects.list(stepOf(execution))).isEmpty();
        });
    }

    @Test
    void rejectsOutliveTheCheckpointsUntilTheirRetentionEnds() {
        JobExecution execution = rig.run(rig.steps
                .named("load")
                .read(new Undivided<>(Numbers.upTo(600)))
                .<Row>process(n -> {
                    throw new BadDataException("NUL \0 in " + "🙂".repeat(n));
                })
                .write(rig.into(rig.newTable()))
                .partitions(1)
                .rejectLimit(600)
                .build());
        CheckpointCleaner cleaner = rig.context.getBean(CheckpointCleaner.class);

        cleaner.sweep();
        assertThat(numbers(execution)).hasSize(600).isSorted();
        rig.jdbc()
                .update(
                        "update cb_reject set rejected_at = rejected_at - ? where reject_no > 2",
                        Duration.ofHours(25).toMillis());
        cleaner.sweep();
        assertThat(numbers(execution)).containsExactly(1, 2);
    }

    private ParallelStepBuilder payments(Path file) {
        return rig.steps
                .named("payments")
                .read(read.csv(file, Payment.class))
                .process(RejectsContract::checkAccount)
                .write(write.table("payments", Payment.class))
                .rejectOn(UnknownAccountException.class);
    }

    private static Payment checkAccount(Payment payment) throws UnknownAccountException {
        if (payment.iban().startsWith("XX")) {
            throw new UnknownAccountException(payment.iban());
        }
        return payment;
    }

    private Path emptyAndSave(Path folder) throws IOException {
        rig.database.execute("delete from payments");
        return Files.writeString(folder.resolve("payments.csv"), PAYMENTS);
    }

    private String positiveOnly() {
        String table = rig.newTable();
        rig.database.execute("alter table " + table + " add check (n > 0)");
        return table;
    }

    private List<Integer> numbers(JobExecution execution) {
        return rejects.list(stepOf(execution))
                .map(reject -> Integer.valueOf(reject.row().get("value")))
                .toList();
    }
}
