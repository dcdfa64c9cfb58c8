package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Source;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.CsvExport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The routes of a copy between PostgreSQL's tables are chosen by themselves, and store what the plain one would. */
class CopyRoutesIT extends StepCases {

    private static final int ROWS = 6000;
    private static final String PASSED = "read by binary COPY, written by passing the bytes on to COPY";
    private static final String COLUMNS = "id int, code text, amount numeric(9, 2), data bytea, at timestamptz";
    private static final String VALUES = "n, 'k''; --ü' || n, n / 7.0, int4send(n), to_timestamp(n * 1000.5)";

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of());
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("test.combinations", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomCopyHoldsEachGoodRowOnce(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String source = source(", primary key (id)");
        String key = List.of("id", "code", "at desc, id", "amount, code").get(random.nextInt(4));
        JdbcSource<Map<String, Object>> rows = read.table(source).key(key).pageSize(2500);
        boolean rejects = random.nextBoolean();
        boolean processes = random.nextInt(3) == 0;
        String good = rejects ? "id % 1500 <> 7" : "true";
        String target = table(COLUMNS + ", primary key (id), check (" + good + ")");
        var reading = rig.steps.named("copy").read(random.nextBoolean() ? rows : rows.cursor());
        AtomicBoolean fails = new AtomicBoolean(random.nextBoolean());
        Job job = job((processes ? reading.process(row -> row) : reading)
                .write(write.table(target))
                .rejectLimit(rejects ? 4 : 0)
                .listener(beforeWriting(row -> {
                    if (row.get("id").equals(ROWS / 2) && fails.getAndSet(false)) {
                        throw new IllegalStateException("interrupted");
                    }
                }))
                .build());

        if (fails.get()) {
            assertThat(failureOf(job)).contains("interrupted");
        }
        StepExecution step = completes(job);

        assertThat(imageOf(target, "true")).isEqualTo(imageOf(source, good));
        assertThat(rejectsOf(step)).hasSize(rejects ? 4 : 0);
        assertThat(routeOf(step)).isEqualTo(processes ? "read by binary COPY, written by binary COPY" : PASSED);
    }

    @Test
    void bytesPassBetweenDatabasesOfTwoEncodings() {
        String name = "latin" + System.nanoTime();
        rig.database.execute("create database " + name + " encoding 'LATIN1' locale 'C' template template0");
        var other = new DriverManagerDataSource(
                rig.database.url().replaceFirst("(//[^/]*/)\\w+", "$1" + name),
                rig.database.username(),
                rig.database.password());
        new JdbcTemplate(other)
                .execute(
                        "create table source (%s, primary key (id)); insert into source %s".formatted(COLUMNS, rows()));
        String target = table(COLUMNS);

        StepExecution step =
                completes(copy(read.using(other).table("source"), target).build());

        assertThat(routeOf(step)).isEqualTo(PASSED);
        assertThat(imageOf(target, "true")).isEqualTo(imageOf(source(""), "true"));
        rig.database.execute("drop database " + name + " with (force)");
    }

    @Test
    void aColumnOfAnotherTypeIsConverted() {
        String source = source(", primary key (id)");
        String target = table(COLUMNS.replace("id int", "id bigint"));

        StepExecution step = completes(copy(read.table(source), target).build());

        assertThat(routeOf(step)).isEqualTo("read by binary COPY, written by binary COPY");
        assertThat(imageOf(target, "true")).isEqualTo(imageOf(source, "true"));
    }

    @Test
    void aUsersValueStaysAParameter() {
        String source = source(", primary key (id)");
        String target = table(COLUMNS);

        StepExecution step = completes(copy(read.table(source).where("code <> :code", "code", "k'; --ü9"), target)
                .build());

        assertThat(routeOf(step)).startsWith("read by JDBC");
        assertThat(imageOf(target, "true")).isEqualTo(imageOf(source, "id <> 9"));
    }

    @Test
    void theBoundsOfARangeAreNoPartOfTheStatement() {
        String query = "select code, current_query() as statement from " + source(", primary key (code)");
        String target = table("code text, statement text");

        completes(copy(read.query(query).key("code"), target).partitions(3).build());

        assertThat(texts("select distinct statement from " + target))
                .isNotEmpty()
                .allMatch(text -> text.startsWith("copy (") && !text.contains("ü"));
    }

    @Test
    void textThatTheServerWouldTrimIsStillRefused() {
        String source = source(", primary key (id)");
        rig.database.execute("update " + source + " set code = rpad(code, 30) where id = 900");
        String target = table(COLUMNS.replace("text", "varchar(20)"));

        StepExecution step =
                completes(copy(read.table(source), target).rejectLimit(1).build());

        assertThat(routeOf(step)).isEqualTo(PASSED);
        assertThat(rejectsOf(step))
                .singleElement()
                .matches(reject ->
                        reject.place().endsWith("id = 900") && reject.reason().contains("white space"));
    }

    @Test
    void whatAListenerChangesIsWritten() {
        String target = table(COLUMNS);

        completes(copy(read.table(source(", primary key (id)")), target)
                .listener(beforeWriting(row -> {
                    if ((int) row.get("id") % 2 == 0) {
                        row.put("code", "changed");
                    } else {
                        ((byte[]) row.get("data"))[0] = 1;
                    }
                }))
                .build());

        assertThat(number("select count(*) from " + target + " where code = 'changed' or get_byte(data, 0) = 1"))
                .isEqualTo(ROWS);
    }

    @Test
    void rowsThatOutgrowTheirPageComeOnce() {
        String source = table("id int primary key, code text");
        rig.database.execute("insert into " + source
                + " select n, repeat('x', case when n > 6000 then 100000 else 1 end) from generate_series(1, 6300) n");
        String target = table("id int, code text");

        completes(copy(read.table(source), target).partitions(1).build());

        assertThat(imageOf(target, "true")).isEqualTo(imageOf(source, "true"));
    }

    private static String rows() {
        return "select " + VALUES + " from generate_series(1, " + ROWS + ") n";
    }

    private String source(String key) {
        String source = table(COLUMNS + key);
        rig.database.execute("insert into " + source + " " + rows(), "analyze " + source);
        return source;
    }

    private ParallelStepBuilder copy(Source<Map<String, Object>> source, String target) {
        return rig.steps.named("copy").read(source).write(write.table(target));
    }

    private List<String> imageOf(String table, String condition) {
        return texts("select md5(string_agg(t::text, '' order by id)) from " + table + " t where " + condition);
    }

    private static ItemWriteListener<Map<String, Object>> beforeWriting(Consumer<Map<String, Object>> action) {
        return new ItemWriteListener<>() {
            @Override
            public void beforeWrite(Chunk<? extends Map<String, Object>> rows) {
                rows.forEach(action);
            }
        };
    }

    @Test
    void anUpsertNamesItsRoute() {
        String source = table("id int primary key, n int");
        String target = table("id int primary key, n int");
        rig.database.execute("insert into " + source + " select generate_series(1, 6000), 1");
        Supplier<StepExecution> upsert = () -> completes(rig.steps
                .named("upsert")
                .read(read.table(source))
                .write(write.table(target).upsert())
                .partitions(1)
                .chunkSize(6000)
                .build());

        assertThat(routeOf(upsert.get())).endsWith("written by MERGE");
        assertThat(routeOf(upsert.get())).endsWith("written by an upsert of only the rows that differ");
    }

    @Test
    void anExportHasTheSameBytesOnEveryRoute(@TempDir Path folder) throws IOException {
        String source = oddTexts();
        Path quick = folder.resolve("quick.csv");
        Path plain = folder.resolve("plain.csv");
        AtomicBoolean undecoded = new AtomicBoolean();

        StepExecution step = completes(export(source, write.csv(quick).separator('|'))
                .listener(new ItemWriteListener<Object>() {
                    @Override
                    public void beforeWrite(Chunk<?> rows) {
                        undecoded.compareAndSet(false, ((RowMap) rows.getItems().get(0)).wire() != null);
                    }
                })
                .build());
        StepExecution delivered = completes(rig.steps
                .named("export")
                .read(read.table(source))
                .<Map<String, Object>>process(LinkedHashMap::new)
                .export(write.csv(plain)
                        .separator('|')
                        .columns("id", "word", "amount", "at")
                        .deliver(file -> {}))
                .build());

        assertThat(undecoded).isTrue();
        assertThat(routeOf(step)).endsWith("written by way of the manager's disk");
        assertThat(routeOf(delivered)).doesNotContain("disk");
        assertThat(quick).hasSameBinaryContentAs(plain);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("quick.csv", "plain.csv");
    }

    @Test
    void anExportSpellsUndecodedNumbersAndTimesAsDecodedOnes(@TempDir Path folder) throws IOException {
        String source = table("id int primary key, large bigint, amount numeric, at timestamp");
        rig.database.execute("""
                insert into %1$s select n, hashint8extended(n, 0) >> n %% 64,
                  round((hashint8extended(n, 1) >> n %% 63) * 10.0 ^ (n %% 31 - 25), abs(n) %% 23),
                  timestamp '2000-01-01' + hashint4(n) * interval '1 ms' * 10 ^ (abs(n) %% 9 - 4)
                from generate_series(-3000, 3000) n""".formatted(source), """
                insert into %1$s values (-2147483648, -9223372036854775808, 'NaN', '-infinity'),
                  (2147483647, 9223372036854775807, 999999999999999999, 'infinity'), (4001, null, null, null),
                  (4002, 0, 0.00, '0001-01-01 BC'), (4003, 0, 1e-18, '0002-12-31 23:59:59.999999 BC'),
                  (4004, 0, -1e-19, '9999-12-31 23:59:59.999'), (4005, 0, 1e16, '10000-01-01')""".formatted(source));
        Path quick = folder.resolve("quick.csv");
        Path plain = folder.resolve("plain.csv");

        StepExecution step = completes(export(source, write.csv(quick)).build());
        completes(rig.steps
                .named("export")
                .read(read.table(source))
                .<Map<String, Object>>process(LinkedHashMap::new)
                .export(write.csv(plain).columns("id", "large", "amount", "at"))
                .build());

        assertThat(routeOf(step)).contains("binary COPY");
        assertThat(quick).hasSameTextualContentAs(plain);
    }

    @Test
    void anExportWhoseChunksWereOnTheManagersDiskStartsOver(@TempDir Path folder) throws IOException {
        String source = oddTexts();
        Path file = folder.resolve("all.csv");
        AtomicBoolean mended = new AtomicBoolean();
        Job job = job(export(source, write.csv(file).columns("id", "at"))
                .expect("it is mended", totals -> mended.get())
                .build());
        failureOf(job);
        assertThat(folder).isEmptyDirectory();
        rig.database.execute("delete from " + source + " where id <= 10");
        mended.set(true);

        completes(job);

        assertThat(Files.readAllLines(file)).hasSize(1 + 19_990).doesNotHaveDuplicates();
    }

    private ParallelStepBuilder export(String source, CsvExport<Map<String, Object>> file) {
        return rig.steps
                .named("export")
                .read(read.table(source))
                .export(file)
                .partitions(2)
                .chunkSize(4500);
    }

    /** All texts of up to four characters that matter to a CSV file. */
    private String oddTexts() {
        String table = table("id int primary key, word text, amount numeric, at timestamp");
        rig.database.execute("""
                insert into %s select n, nullif(concat(c[n %% 12], c[n / 12 %% 12], c[n / 144 %% 12], c[n / 1728]), 'aaaa'),
                  nullif(n - 500, 0) / 7.0, timestamp '2024-01-01' + n * interval '0.0125 s'
                from generate_series(1, 20000) n,
                  cast(array['a', '1', '|', ';', '"', ' ', '=', '-', 'é', chr(10), chr(127)] as text[]) c""".formatted(table));
        return table;
    }
}
