package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.core.task.SimpleAsyncTaskExecutor;

/** What a step that reads only changes does on every database. */
abstract class ChangesContract extends StepCases {

    private static final String LONG_AGO = "timestamp '2020-01-01 00:00:00'";

    String source;
    String target;
    String name;

    abstract TestDatabase database();

    abstract String instantType();

    @Override
    StepRig newRig() {
        return new StepRig(database(), List.of());
    }

    @BeforeEach
    void createTables() {
        source = table(
                "id int primary key, cents int, stamp " + instantType() + " default current_timestamp(6) not null");
        target = table("id int primary key, cents int check (cents >= 0)");
        name = "sync " + source;
        fill(source, 50, n -> n + ", " + n + ", " + LONG_AGO);
    }

    JdbcSource<Map<String, Object>> changes(Readers from) {
        return from.table(source).ignore("stamp").changedSinceLastRun("stamp", Duration.ZERO);
    }

    private ParallelStepBuilder sync() {
        return rig.steps
                .named("sync")
                .read(changes(read))
                .write(write.table(target).upsert());
    }

    private JobExecution run(ParallelStepBuilder step) {
        return rig.run(
                rig.job(name, step.build()),
                new JobParametersBuilder()
                        .addString("run", "" + UUID.randomUUID())
                        .toJobParameters());
    }

    private long rowsReadBy(ParallelStepBuilder step) {
        JobExecution execution = run(step);
        assertThat(execution.getAllFailureExceptions()).isEmpty();
        return ParallelStepContract.stepOf(execution).getReadCount();
    }

    private void change(int id, int cents) {
        rig.database.execute(
                "update %s set cents = %d, stamp = current_timestamp(6) where id = %d".formatted(source, cents, id));
    }

    /** Until a run reads nothing, and so the mark has passed all stamps. */
    private void syncUntilQuiet() {
        await().atMost(Duration.ofSeconds(30)).until(() -> rowsReadBy(sync()) == 0);
    }

    private void assertEqualTables() {
        String rows = "select concat(id, ' ', cents) from %s order by id";
        assertThat(texts(rows.formatted(target))).isEqualTo(texts(rows.formatted(source)));
    }

    private Marks.Mark mark() {
        return new Marks(rig.database.dataSource())
                .list().stream()
                        .filter(mark -> mark.jobName().equals(name))
                        .findFirst()
                        .orElseThrow();
    }

    @Test
    void readsOnlyWhatHasChangedUntilTheMarkIsSetBack() {
        assertThat(rowsReadBy(sync())).isEqualTo(50);
        syncUntilQuiet();
        change(7, 700);

        assertThat(rowsReadBy(sync())).isEqualTo(1);
        assertEqualTables();

        new Marks(rig.database.dataSource()).setBack(mark(), Instant.parse("2019-01-01T00:00:00Z"));
        assertThat(rowsReadBy(sync())).isEqualTo(50);
    }

    @Test
    void missesNothingOfAnotherRolesTransactionThatIsOpenAcrossWholeRuns() throws SQLException {
        TestDatabase writer = rig.database.createUser();
        TestDatabase reader = rig.database.createUser();
        rig.database.execute(
                "grant select, update on " + source + " to " + writer.username(),
                "grant select on " + source + " to " + reader.username());
        letSeeTransactions(reader.username());
        Readers plain = read.using(reader.dataSource());
        Supplier<ParallelStepBuilder> step = () -> rig.steps
                .named("sync")
                .read(changes(plain))
                .write(write.table(target).upsert());
        rowsReadBy(step.get());
        try (Connection open = writer.dataSource().getConnection();
                Statement statement = open.createStatement()) {
            open.setAutoCommit(false);
            statement.execute("update " + source + " set cents = 999, stamp = current_timestamp(6) where id = 3");
            Instant late = Instant.now().plusSeconds(2);
            await().until(() -> Instant.now().isAfter(late));
            rowsReadBy(step.get());
            rowsReadBy(step.get());
            open.commit();
        }

        rowsReadBy(step.get());

        assertEqualTables();
        await().atMost(Duration.ofSeconds(30)).until(() -> rowsReadBy(step.get()) == 0);
    }

    void letSeeTransactions(String user) {}

    /** The statements prepare the change that stands for {@code %s}, in a session that then ends. */
    void assertMissesNothingOfAPreparedTransaction(List<String> preparing, String commit) throws SQLException {
        syncUntilQuiet();
        String change = "update " + source + " set cents = 999, stamp = current_timestamp(6) where id = 3";
        try (Connection session = DriverManager.getConnection(
                        rig.database.url(), rig.database.username(), rig.database.password());
                Statement statement = session.createStatement()) {
            for (String step : preparing) {
                statement.execute(step.formatted(change));
            }
        }
        try {
            Instant late = Instant.now().plusSeconds(2);
            await().until(() -> Instant.now().isAfter(late));
            rowsReadBy(sync());
            rowsReadBy(sync());
        } finally {
            rig.database.execute(commit);
        }

        rowsReadBy(sync());

        assertThat(number("select cents from " + target + " where id = 3")).isEqualTo(999);
    }

    @Test
    void aFailedRunAndARunWithRejectsMoveNothing() {
        syncUntilQuiet();
        Marks.Mark before = mark();
        change(4, -1);

        assertThat(run(sync()).getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(mark()).isEqualTo(before);
        assertThat(rowsReadBy(sync().rejectLimit(1))).isEqualTo(1);
        assertThat(mark()).isEqualTo(before);
    }

    @Test
    void whatAFailedRunWroteOverANewerRunsRowsComesAgain() {
        AtomicBoolean overtaken = new AtomicBoolean();
        ParallelStepBuilder older = rig.steps
                .named("sync")
                .read(changes(read).snapshot())
                .write(write.table(target).upsert())
                .pauseWhile(() -> overtaken.get() ? Optional.empty() : Optional.of("a newer run goes first"))
                .expect("it fails at its end", totals -> false);
        Job job = rig.job(name, older.build());
        CompletableFuture<JobExecution> run =
                new SimpleAsyncTaskExecutor().submitCompletable(() -> rig.run(job, new JobParameters()));
        running(job);

        change(1, 100);
        syncUntilQuiet();
        overtaken.set(true);
        assertThat(run.join().getStatus()).isEqualTo(BatchStatus.FAILED);
        assertThat(number("select cents from " + target + " where id = 1")).isOne();
        rowsReadBy(sync());

        assertEqualTables();
    }

    @Test
    void whatAKilledRunWroteOverANewerRunsRowsComesAgain() {
        CompletableFuture<Boolean> overtaken = new CompletableFuture<>();
        CompletableFuture<Boolean> written = new CompletableFuture<>();
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        Job job = rig.job(
                name,
                rig.steps
                        .named("sync")
                        .read(changes(read).snapshot())
                        .write(write.table(target).upsert())
                        .pauseWhile(() -> overtaken.isDone() ? Optional.empty() : Optional.of("a newer run goes first"))
                        .expect("it never gets further", totals -> written.complete(true) && over.join())
                        .build());
        CompletableFuture<StepExecution> older = launch(job);
        try {
            running(job);
            change(1, 100);
            syncUntilQuiet();
            overtaken.complete(true);
            written.join();
            assertThat(number("select cents from " + target + " where id = 1")).isOne();

            rowsReadBy(sync());

            assertEqualTables();
            syncUntilQuiet();
        } finally {
            over.complete(true);
        }
        older.join();
        syncUntilQuiet();
        assertThat(number("select count(*) from cb_mark_run where mark_id = '" + mark().id() + "'"))
                .isOne();
    }

    @Test
    void aChangeBetweenAFailureAndItsRestartComesInTheNextRun() {
        syncUntilQuiet();

        change(2, 200);
        AtomicBoolean mended = new AtomicBoolean();
        Job job = rig.job(
                name,
                rig.steps
                        .named("sync")
                        .read(changes(read).snapshot())
                        .write(write.table(target).upsert())
                        .expect("it is mended", totals -> mended.get())
                        .build());
        failureOf(job);
        change(3, 300);
        mended.set(true);

        completes(job);

        assertThat(number("select sum(cents) from " + target + " where id in (2, 3)"))
                .isEqualTo(203);

        rowsReadBy(sync());
        assertEqualTables();
    }

    @Test
    void refusesWhatCouldMissOrDoubleAChange() {
        String loose = table("id int primary key, cents int, stamp " + instantType() + " null");
        Function<Source<Map<String, Object>>, String> upserting = rows -> failureOf(rig.steps
                .named("sync")
                .read(rows)
                .write(write.table(target).upsert())
                .build());

        assertThat(upserting.apply(read.table(loose).changedSinceLastRun("stamp")))
                .contains("can be null");
        assertThat(upserting.apply(read.table(source).changedSinceLastRun("id")))
                .contains("is not a timestamp");
        assertThat(upserting.apply(changes(read).maxRows(5))).contains("row limit");
        assertThat(failureOf(rig.steps
                        .named("sync")
                        .read(changes(read))
                        .write(write.table(target))
                        .build()))
                .contains("would double");
        assertThat(failureOf(rig.steps
                        .named("sync")
                        .read(changes(read))
                        .export(write.table(target).replace())
                        .build()))
                .contains("would delete");
    }

    @Test
    void localStampsNeedTheirZone() {
        String local = table("id int primary key, cents int, stamp " + localType() + " not null");
        ZoneId zone = ZoneId.of("America/Los_Angeles");
        JdbcSource<Map<String, Object>> rows = read.table(local).ignore("stamp").changedSinceLastRun("stamp");
        Supplier<ParallelStepBuilder> step = () -> rig.steps
                .named("sync")
                .read(rows.zone(zone))
                .write(write.table(target).upsert());
        fill(local, 5, n -> n + ", 1, " + LONG_AGO);

        assertThat(failureOf(rig.steps
                        .named("sync")
                        .read(rows)
                        .write(write.table(target).upsert())
                        .build()))
                .contains("zone(...)");
        await().atMost(Duration.ofSeconds(30)).until(() -> rowsReadBy(step.get()) == 0);
        rig.jdbc().update("insert into " + local + " values (6, 1, ?)", LocalDateTime.now(zone));
        assertThat(rowsReadBy(step.get())).isEqualTo(1);
    }

    String localType() {
        return "timestamp";
    }

    @Test
    void tombstonesDeleteTheirRowsAndMayComeAgain() {
        fill(target, 60, n -> n + ", 1");
        rig.database.execute("delete from " + target + " where id = 5");

        completes(rig.steps
                .named("bury")
                .read(changes(read))
                .write(write.table(target).delete())
                .build());

        assertThat(texts("select concat(count(*), ' from ', min(id)) from " + target))
                .containsExactly("10 from 51");
    }
}
