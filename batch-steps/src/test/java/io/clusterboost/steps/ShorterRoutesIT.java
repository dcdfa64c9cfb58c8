package io.clusterboost.steps;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.steps.types.TypeCase;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.step.StepExecution;

/** Every type, and random steps, on the routes that only larger inputs take: comparing rows, and exporting them undecoded. */
class ShorterRoutesIT extends StepCases {

    private static final String ONLY_DIFFERING = "only the rows that differ";
    private static final List<TypeCase> TYPES = TypeCase.listedIn("postgres.txt").stream()
            .filter(type -> !type.values().isEmpty())
            .toList();
    private static final int ROWS = 3000;

    /** A column of any other type keeps a table off the comparing routes. */
    private static final String COMPARED =
            "typsend::text ~ '^(bool|int[248]|float[48]|numeric|text|varchar|bpchar|enum|jsonb?|bytea|uuid|date|time"
                    + "|timestamp|timestamptz)_?send$' and typname <> 'refcursor' and (typname, atttypmod) <> ('bpchar', -1)";

    @Override
    StepRig newRig() {
        TestDatabase database = TestDatabase.postgres();
        database.execute(TypeCase.textOf("postgres-own-types.sql"));
        return new StepRig(database, List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"upsert", "replace", "replace of a table that changes meanwhile"})
    void aRowThatDiffersInOneValueOfAnyTypeIsWritten(String way) {
        String source = everyType(COMPARED);
        String target = table("like " + source + " including all");
        rig.database.execute("insert into " + target + " select * from " + source);
        List<String> columns = columnsOf(source, "attnum > 1");
        for (int at = 0; at < columns.size(); at++) {
            rig.database.execute("update %s t set %s = s.%2$s from %s s where s.id = t.id + 1 and t.id / 16 = %d"
                    .formatted(target, columns.get(at), source, at));
        }
        ParallelStepBuilder step = writing(read.table(source), target, way.equals("upsert"));
        if (way.endsWith("meanwhile")) {
            step = beforePublishing(step, "delete from " + target + " where id = " + ROWS);
        }

        StepExecution done = completes(step.partitions(1).chunkSize(ROWS).build());

        assertThat(routeOf(done)).endsWith(ONLY_DIFFERING);
        assertThat(rowsOf(target)).isEqualTo(rowsOf(source));
    }

    @Test
    void anExportSpellsEveryTypeAsThePlainRouteDoes(@TempDir Path folder) {
        String source = everyType("typname not in ('oid', 'timetz')");
        Path quick = folder.resolve("quick.csv");
        Path plain = folder.resolve("plain.csv");

        StepExecution undecoded = completes(rig.steps
                .named("export")
                .read(read.table(source).cursor())
                .export(write.csv(quick))
                .build());
        StepExecution decoded = completes(rig.steps
                .named("export")
                .read(read.table(source).where("id > :least", "least", 0))
                .<Map<String, Object>>process(LinkedHashMap::new)
                .export(write.csv(plain).columns(columnsOf(source, "attnum > 0").toArray(String[]::new)))
                .build());

        assertThat(routeOf(undecoded)).startsWith("read by binary COPY");
        assertThat(routeOf(decoded)).startsWith("read by JDBC");
        assertThat(quick).hasSameBinaryContentAs(plain);
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("test.combinations", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomUpsertOrReplaceStoresEachGoodRow(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        boolean upserts = seed % 2 == 0;
        boolean rejects = random.nextBoolean();
        boolean mostDiffer = random.nextInt(3) == 0;
        String good = rejects ? "id % 1500 <> 7" : "true";
        String source = filled("text", "case when %s then 'new' else 'too long' end".formatted(good));
        String target = filled("varchar(3)", "case when id % 50 = 1 or " + mostDiffer + " then 'old' else 'new' end");
        rig.database.execute("delete from " + target + " where id % 100 = 7");
        JdbcSource<Map<String, Object>> rows = read.table(source);
        AtomicBoolean fails = new AtomicBoolean(random.nextBoolean());
        var processing = rig.steps
                .named("sync")
                .read(random.nextBoolean() ? rows : rows.cursor())
                .<Map<String, Object>>process(row -> {
                    if (row.get("id").equals(ROWS - 100) && fails.getAndSet(false)) {
                        throw new IllegalStateException("interrupted");
                    }
                    return row;
                });
        Job job = job((upserts
                        ? processing.write(write.table(target).upsert())
                        : processing.export(write.table(target).replace().keysAsInInput()))
                .rejectLimit(rejects ? 2 : 0)
                .partitions(random.nextInt(1, 3))
                .chunkSize(random.nextInt(300, 800))
                .build());

        if (fails.get()) {
            assertThat(failureOf(job)).contains("interrupted");
        }
        StepExecution step = completes(job);

        assertThat(rowsOf(target)).isEqualTo(rowsOf("(select * from " + source + " where " + good + ")"));
        assertThat(rejectsOf(step)).hasSize(rejects ? 2 : 0);
        if (!rejects && !mostDiffer) {
            assertThat(routeOf(step)).endsWith(ONLY_DIFFERING);
        }
    }

    @Test
    void aColumnThatIsMadeAnewBeforeThePublicationIsFilled() {
        String source = filled("text", "'new'");
        String target = filled("text", "'new'");
        ParallelStepBuilder replace = writing(read.table(source), target, false);

        StepExecution step = completes(beforePublishing(replace, "alter table " + target + " drop word, add word text")
                .chunkSize(ROWS)
                .build());

        assertThat(routeOf(step)).endsWith(ONLY_DIFFERING);
        assertThat(rowsOf(target)).isEqualTo(rowsOf(source));
    }

    @RepeatedTest(50)
    void workersThatBeginAtOnceReportTheRouteThatTheyTook(RepetitionInfo repetition) {
        boolean upserts = repetition.getCurrentRepetition() % 2 == 0;
        JdbcSource<Map<String, Object>> rows = read.table(filled("text", "'new'"));

        StepExecution step = completes(writing(rows, filled("text", "'new'"), upserts)
                .partitions(3)
                .chunkSize(ROWS)
                .build());

        assertThat(routeOf(step)).endsWith(ONLY_DIFFERING);
    }

    private ParallelStepBuilder writing(JdbcSource<Map<String, Object>> rows, String target, boolean upserts) {
        var reading = rig.steps.named("sync").read(rows);
        return upserts
                ? reading.write(write.table(target).upsert())
                : reading.export(write.table(target).replace());
    }

    private ParallelStepBuilder beforePublishing(ParallelStepBuilder step, String statement) {
        return step.expect("another session has had its turn", totals -> {
            rig.database.execute(statement);
            return true;
        });
    }

    private String filled(String type, String word) {
        String table = table("id int primary key, word " + type);
        rig.database.execute(
                "insert into %s select id, %s from generate_series(1, %d) id".formatted(table, word, ROWS));
        return table;
    }

    /** A column for each type that meets the condition, which goes round that type's values and null. */
    private String everyType(String condition) {
        String table = table(IntStream.range(0, TYPES.size())
                .mapToObj(at -> "c" + at + " " + TYPES.get(at).definition())
                .collect(joining(", ", "id int primary key, ", "")));
        int round = 16;
        fill(
                table,
                round,
                id -> TYPES.stream()
                        .map(type -> id % round < type.values().size()
                                ? type.values().get(id % round)
                                : "null")
                        .collect(joining(", ", id + ", ", "")));
        // A domain over a domain is read as text.
        columnsOf(table, "attnum > 1 and (typname = 'workday' or not (" + condition + "))")
                .forEach(column -> rig.database.execute("alter table " + table + " drop " + column));
        rig.database.execute(
                "insert into %s select n, %s from %1$s join generate_series(%d, %d) n on n %% %d = id %% %5$d"
                        .formatted(table, String.join(", ", columnsOf(table, "attnum > 1")), round + 1, ROWS, round));
        return table;
    }

    private List<String> columnsOf(String table, String condition) {
        return texts("select attname from pg_attribute join pg_type t on t.oid = atttypid where attrelid = '" + table
                + "'::regclass and " + condition + " order by attnum");
    }

    private List<String> rowsOf(String table) {
        return texts("select t::text from " + table + " t order by id");
    }
}
