package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.steps.internal.partition.StepTables;
import io.clusterboost.steps.internal.report.RunRecord;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Sink;
import io.clusterboost.writers.TableReplacement;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/** What a replace does on every database, with a staging table and for a user who may not create one. */
abstract class ReplaceContract extends StepCases {

    private static final String COLUMNS =
            "id int primary key, tenant int not null, name varchar(8), price decimal(8,2)";

    private TestDatabase plainUser;
    private HikariDataSource plainPool;

    @TempDir
    Path folder;

    abstract TestDatabase database();

    /** The statement that lets the user read and write the tables that exist. */
    abstract String grantRows(String user);

    /** A column that changes whenever its row is written. */
    abstract String writeStamp();

    /** Has triggers on the table add a row such as {@code update 7} to the log. */
    abstract void logWrites(String table, String log);

    @Override
    StepRig newRig() {
        return new StepRig(database(), List.of());
    }

    @AfterAll
    void closePool() {
        if (plainPool != null) {
            plainPool.close();
        }
    }

    Writers writers(boolean mayCreate) {
        if (mayCreate) {
            return write;
        }
        StepTables.SCHEMA.ensure(rig.database.dataSource());
        if (plainUser == null) {
            plainUser = rig.database.createUser();
            plainPool = new HikariDataSource();
            plainPool.setJdbcUrl(plainUser.url());
            plainPool.setUsername(plainUser.username());
            plainPool.setPassword(plainUser.password());
            plainPool.setMinimumIdle(0);
        }
        rig.database.execute(grantRows(plainUser.username()));
        return write.using(plainPool);
    }

    private String filled(int rows) {
        String table = table(COLUMNS);
        fill(table, rows, n -> n + ", " + n % 2 + ", 'n" + n + "', " + n);
        return table;
    }

    List<String> rows(String table) {
        return rig.jdbc().queryForList("select id, tenant, name, price from " + table + " order by id").stream()
                .map(row -> row.values().toString())
                .toList();
    }

    private Path file(String... lines) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "in", ".csv"), "id,tenant,name,price\n" + String.join("\n", lines));
    }

    private ParallelStepBuilder load(Path file, Sink<Map<String, Object>> sink) {
        return rig.steps.named("load").read(read.csv(file)).export(sink);
    }

    static String counts(StepExecution step) {
        return new RunRecord(step.getExecutionContext()).read().notes().get("Replaced");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void makesTheTableEqualAndWritesOnlyWhatDiffers(boolean mayCreate) {
        String source = filled(300);
        String target = table(COLUMNS + ", stamp " + writeStamp());
        rig.database.execute(
                "insert into %s (id, tenant, name, price) select * from %s".formatted(target, source),
                "delete from " + source + " where id <= 7",
                "insert into " + source + " values (301, 1, null, null), (302, 0, 'x', 1.5)",
                "update " + source + " set name = upper(name) where id = 10",
                "update " + source + " set name = concat(name, ' ') where id = 11",
                "update " + source + " set price = null where id = 12");
        String stamps = "select " + stampOfRow() + " from " + target + " where id between 13 and 300 order by id";
        List<String> before = texts(stamps);

        StepExecution step = completes(rig.steps
                .named("copy")
                .read(read.table(source))
                .export(writers(mayCreate).table(target).without("stamp").replace())
                .chunkSize(40)
                .partitions(3)
                .build());

        assertThat(rows(target)).isEqualTo(rows(source));
        assertThat(counts(step)).isEqualTo("2 inserted, 3 updated, 7 deleted, 290 unchanged");
        assertThat(texts(stamps)).isEqualTo(before);
    }

    @Test
    void triggersViewsAndGrantsStillStand() throws IOException {
        String target = filled(3);
        String log = table("entry varchar(20)");
        logWrites(target, log);
        TestDatabase reader = rig.database.createUser();
        rig.database.execute(
                "create view %1$s_names as select id, name from %1$s".formatted(target),
                "grant select on " + target + " to " + reader.username());

        completes(load(
                        file("1,1,n1,1", "2,0,new,2", "4,0,n4,4"),
                        write.table(target).replace())
                .build());
        rig.database.execute("update " + target + " set price = 0 where id = 4");

        assertThat(texts("select entry from " + log))
                .containsExactlyInAnyOrder("update 2", "delete 3", "insert 4", "update 4");
        assertThat(texts("select name from " + target + "_names order by id")).containsExactly("n1", "new", "n4");
        assertThat(new JdbcTemplate(reader.dataSource()).queryForList("select id from " + target, Integer.class))
                .containsExactlyInAnyOrder(1, 2, 4);
    }

    String stampOfRow() {
        return "stamp";
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileWithOnlyAHeaderEmptiesNothingUnlessThatIsAllowed(boolean mayCreate) throws IOException {
        String target = filled(4);
        Path empty = file();
        TableReplacement<Map<String, Object>> replace =
                writers(mayCreate).table(target).replace();

        assertThat(failureOf(load(empty, replace).build())).contains("would remove 4 of the 4 rows");
        assertThat(rows(target)).hasSize(4);

        completes(load(empty, replace.allowShrinking()).build());
        assertThat(rows(target)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void replacesOnlyItsPartAndSparesTheRowsOfRejects(boolean mayCreate) throws IOException {
        String target = filled(8);
        Path input = file("1,1,new,1", "3,1,far too long,3", "5,,n5,5", "9,1,n9,9", "10,0,outside,1");

        StepExecution step =
                completes(load(input, writers(mayCreate).table(target).replace().where("tenant = :t", "t", 1))
                        .rejectLimit(5)
                        .build());

        assertThat(texts("select name from " + target + " order by id"))
                .containsExactly("new", "n2", "n3", "n4", "n5", "n6", "n8", "n9");
        assertThat(rejectsOf(step))
                .hasSize(3)
                .anyMatch(reject -> reject.reason().contains("outside the part"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void inputThatCannotBeRightChangesNothing(boolean mayCreate) throws IOException {
        String target = filled(2);
        List<String> before = rows(target);
        TableReplacement<Map<String, Object>> replace =
                writers(mayCreate).table(target).replace();

        assertThat(failureOf(
                        load(file("1,1,a,1", "2,0,b,1", "1,1,c,1"), replace).build()))
                .contains("a key twice");
        assertThat(failureOf(load(file("1,1,a,1", "2x,0,b,1"), replace)
                        .rejectLimit(1)
                        .build()))
                .contains("rejected row cannot be read");
        assertThat(failureOf(load(file("1,1,a,1", "2,1,b,1"), replace.where("tenant = 1"))
                        .build()))
                .contains("belongs to a row outside");
        assertThat(failureOf(load(file("1,1,a,1", "2,0,b,1"), replace)
                        .expect("it has 3 rows", totals -> totals.written() == 3)
                        .build()))
                .contains("expected that it has 3 rows. It read 2 rows");
        assertThat(rows(target)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeleteCascadesOnlyIfThatIsAllowed(boolean mayCreate) throws IOException {
        String target = filled(4);
        String child = table("parent int, foreign key (parent) references " + target + " (id) on delete cascade");
        fill(child, 3, n -> "" + n);
        TableReplacement<Map<String, Object>> replace =
                writers(mayCreate).table(target).replace();
        completes(load(file("1,1,a,1", "2,0,b,1", "3,1,c,1"), replace).build());
        Path input = file("1,1,a,1", "2,0,b,1");

        assertThat(failureOf(load(input, replace).build())).contains("allowCascade()");
        assertThat(number("select count(*) from " + child)).isEqualTo(3);

        completes(load(input, replace.allowCascade()).build());
        assertThat(number("select count(*) from " + child)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aChildMovesToANewParentBeforeItsOldOneGoes(boolean mayCreate) throws IOException {
        String target = table(COLUMNS);
        rig.database.execute(
                "alter table %1$s add foreign key (tenant) references %1$s (id) on delete cascade".formatted(target));
        rig.database.execute(
                "insert into " + target + " values (1, 1, 'a', 1), (2, 1, 'b', 1), (3, 2, 'c', 1), (4, 2, 'd', 1)");

        completes(load(
                        file("1,1,a,1", "3,5,c,1", "5,1,e,1"),
                        writers(mayCreate).table(target).replace())
                .build());

        assertThat(texts("select concat(id, '>', tenant) from " + target + " order by id"))
                .containsExactly("1>1", "3>5", "5>1");
    }

    @Test
    void aRejectWhoseKeyAStageWouldHaveChangedIsNotDeleted() throws IOException {
        String target = filled(3);
        ParallelStep step = rig.steps
                .named("shift")
                .read(read.csv(file("101,1,a,1", "102,0,b,1", "103,1,far too long,1")))
                .process(row -> {
                    Map<String, Object> shifted = new HashMap<>(row);
                    shifted.put("id", Integer.parseInt(row.get("id").toString()) - 100);
                    return shifted;
                })
                .export(write.table(target).replace())
                .rejectLimit(1)
                .build();

        assertThat(failureOf(step)).contains("keysAsInInput()");
        assertThat(rows(target)).hasSize(3);
    }

    @Test
    void anOlderRunOverwritesNoNewerOneButMayReplaceAnotherPart() throws IOException {
        String target = filled(2);
        AtomicBoolean mended = new AtomicBoolean();
        IntFunction<Sink<Map<String, Object>>> part =
                tenant -> write.table(target).replace().where("tenant = :t", "t", tenant);
        Job samePart = job(load(file("1,1,older,1"), part.apply(1))
                .expect("it is mended", totals -> mended.get())
                .build());
        Job otherPart = job(load(file("2,0,older,1"), part.apply(0))
                .expect("it is mended", totals -> mended.get())
                .build());
        failureOf(samePart);
        failureOf(otherPart);
        completes(load(file("1,1,newer,1"), part.apply(1)).build());
        mended.set(true);

        assertThat(failureOf(samePart)).contains("a run that began later");
        completes(otherPart);
        assertThat(texts("select name from " + target + " order by id")).containsExactly("newer", "older");
    }

    @Test
    void aReaderSeesNoMixtureWhileRunsRace() {
        String target = table(COLUMNS);
        CompletableFuture<Boolean> allStaged = new CompletableFuture<>();
        AtomicInteger staged = new AtomicInteger();
        List<CompletableFuture<JobExecution>> runs = new ArrayList<>();
        for (int run = 1; run <= 3; run++) {
            int tenant = run;
            String source = table(COLUMNS);
            fill(source, 200, n -> (n + 20 * tenant) + ", " + tenant + ", 'x', 1");
            Job job = job(rig.steps
                    .named("race")
                    .read(read.table(source))
                    .export(write.table(target).replace())
                    .expect("all publish at once", totals -> staged.incrementAndGet() > 0 && allStaged.join())
                    .build());
            runs.add(new SimpleAsyncTaskExecutor().submitCompletable(() -> rig.run(job, new JobParameters())));
            await().until(() -> staged.get() == tenant);
        }
        allStaged.complete(true);
        String picture = "select concat(count(*), ' ', count(distinct tenant)) from " + target;
        Set<String> seen = new HashSet<>();

        await().pollInterval(Duration.ofMillis(2)).until(() -> {
            seen.addAll(texts(picture));
            return runs.stream().allMatch(CompletableFuture::isDone);
        });

        assertThat(seen).isSubsetOf("0 0", "200 1");
        assertThat(texts(picture)).containsExactly("200 1");
        assertThat(number("select min(tenant) from " + target)).isEqualTo(3);
        assertThat(runs.stream().flatMap(run -> run.join().getAllFailureExceptions().stream()))
                .allMatch(failure -> failure.getMessage().contains("a run that began later"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name;price;tenant;id\na;1;1;1\nb;1;0;2\nx;y;1;1;1000",
                "name;id;tenant;price\na;1;1;1\nb;2;0;1\n1000;1;1",
                "id;tenant;name;price\n1;1;a;1\n2;0;b;11000;1;c;1"
            })
    void aRejectWhoseKeyOnlySeemsReadableDeletesNothing(String text) throws IOException {
        String target = filled(2);
        rig.database.execute("insert into " + target + " values (1000, 1, 'c', 1)");
        Path input = Files.writeString(folder.resolve("shifted.csv"), text);

        String failure = failureOf(rig.steps
                .named("load")
                .read(read.csv(input).decimalMark(','))
                .export(write.table(target).replace())
                .rejectLimit(1)
                .build());

        assertThat(failure).contains("rejected row cannot be read");
        assertThat(rows(target)).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.000;1;far too long;1", "1.000;x;c;1"})
    void aRejectsKeyIsTheOneThatTheReaderUnderstood(String badLine) throws IOException {
        String target = filled(3);
        rig.database.execute("insert into " + target + " values (1000, 1, 'c', 1)");
        Path input =
                Files.writeString(folder.resolve("german.csv"), "id;tenant;name;price\n2;0;b;1\n3;1;a;1\n" + badLine);

        completes(rig.steps
                .named("load")
                .read(read.csv(input).decimalMark(','))
                .export(write.table(target).replace())
                .rejectLimit(1)
                .build());

        assertThat(texts("select id from " + target + " order by id")).containsExactly("2", "3", "1000");
    }

    record Checked(int id, int tenant, String name, BigDecimal price) {
        Checked {
            Assert.isTrue(tenant >= 0, "no tenant");
            name = name.strip();
        }
    }

    record Renumbered(int id, int tenant, String name, BigDecimal price) {
        Renumbered {
            id++;
        }
    }

    private <T> ParallelStep loadAs(Class<T> type, String target, String... lines) throws IOException {
        return rig.steps
                .named("load")
                .read(read.csv(file(lines), type))
                .export(write.table(target, type).replace())
                .rejectLimit(3)
                .build();
    }

    @Test
    void aRowThatNeverBecameARecordIsSparedIfTheConstructorKeepsItsKey() throws IOException {
        String target = filled(4);

        completes(loadAs(Checked.class, target, "1,1,a,1", "2,x,b,1", "3,-1,c,1", "9,x,new,1"));

        assertThat(texts("select name from " + target + " order by id")).containsExactly("a", "n2", "n3");
    }

    @Test
    void aKeyThatAConstructorChangesIsTakenFromTheRecordOrNotAtAll() throws IOException {
        String target = filled(4);

        assertThat(failureOf(loadAs(Renumbered.class, target, "0,1,a,1", "1,0,b,1", "3,x,d,1")))
                .contains("rejected row cannot be read");
        completes(loadAs(Renumbered.class, target, "0,1,a,1", "1,0,b,1", "3,0,far too long,1"));

        assertThat(texts("select name from " + target + " order by id")).containsExactly("a", "b", "n4");
    }
}
