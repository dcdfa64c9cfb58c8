package io.clusterboost.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.clusterboost.jobs.Jobs;
import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.util.FileSystemUtils;

/** Sources that are {@code staged()}, on one node. The manual shows a part of this. */
class StagedFilesIT {

    private static final int ROWS = 20_000;

    /** Makes a file of several pieces. */
    private static final String PADDED = "%40d";

    @AutoClose
    private static final StepRig RIG = new StepRig(TestDatabase.postgres(), List.of());

    private final Readers read = RIG.context.getBean(Readers.class);
    private final Writers write = RIG.context.getBean(Writers.class);
    private final String table = RIG.newTable();
    private final AtomicBoolean broken = new AtomicBoolean(true);

    @TempDir
    private Path folder;

    @AfterEach
    void leavesNoPiece() {
        assertThat(RIG.jdbc().queryForObject("select count(*) from cb_piece where partition_no < 0", Long.class))
                .isZero();
    }

    @Test
    void aGzipFileIsDividedAndNoLongerNeeded() throws IOException {
        Path file = write("rows.csv.gz", "n\n" + lines(PADDED, 1, ROWS));
        Source<Row> rows = read.csv(file, Row.class).staged();
        Set<Long> partitions = ConcurrentHashMap.newKeySet();

        complete(job(RIG.steps
                .named("load")
                .read(rows)
                .process(row -> {
                    if (row.n() % 5000 == 1) {
                        empty();
                        partitions.add(RIG.jdbc()
                                .queryForObject(
                                        "select count(*) from cb_partition p where exists (select from cb_piece"
                                                + " where run_id = p.run_id and partition_no < 0)",
                                        Long.class));
                    }
                    return row;
                })
                .write(RIG.into(table))
                .partitions(3)));

        RIG.assertHoldsOneTo(ROWS, table);
        assertThat(partitions).isNotEmpty().allMatch(count -> count >= 3);
    }

    @Test
    void aPatternRestartsWithoutItsFiles() throws IOException {
        write("a.jsonl", lines("{\"n\":" + PADDED + "}", 1, ROWS / 2));
        write("b.jsonl", "");
        write("c.jsonl.gz", lines("{\"n\":%d}", ROWS / 2 + 1, ROWS));
        Job job = failingOnce(read.jsonLines(folder + "/*.jsonl*", Row.class).staged());
        fail(job);

        empty();
        complete(job);

        RIG.assertHoldsOneTo(ROWS, table);
    }

    @Test
    void groupsOfAFixedWidthFileAreReadFromTheCopy() throws IOException {
        Path file = write("rows.txt.gz", lines(PADDED, 1, ROWS));
        Source<List<Row>> groups = read.fixedWidth(file, Row.class, new FixedLayout().number("n", 40))
                .staged()
                .groupBy("n");
        Job job = job(RIG.steps
                .named("load")
                .read(groups)
                .process(group -> unlessBroken(group.get(0)))
                .write(RIG.into(table))
                .chunkSize(1000));
        fail(job);

        empty();
        complete(job);

        RIG.assertHoldsOneTo(ROWS, table);
    }

    @Test
    void aRestartWithNothingCommittedTakesTheCorrectedFile() throws IOException {
        Path file = write("rows.csv", "n\n\"1\n");
        Job job = failingOnce(read.csv(file, Row.class).staged());
        assertThat(fail(job)).contains("rows.csv, line 2");

        write("rows.csv", "n\n1\n2\n");
        complete(job);

        RIG.assertHoldsOneTo(2, table);
    }

    @Test
    void aReplacementStartsOverWithTheCorrectedFile() throws IOException {
        Path file = write("rows.csv", "n\n" + lines("%d", 1, ROWS) + "bad\n");
        RIG.database.execute("alter table " + table + " add primary key (n)");
        Job job = job(RIG.steps
                .named("load")
                .read(read.csv(file, Row.class).staged())
                .export(write.table(table, Row.class).replace())
                .chunkSize(1000));
        fail(job);

        write("rows.csv", "n\n" + lines("%d", 1, 3));
        complete(job);

        RIG.assertHoldsOneTo(3, table);
    }

    @Test
    void anotherFileIsRefusedOnceRowsAreCommittedAndLeavesTheCopyWhole() throws IOException {
        Path file = write("rows.csv", "n\n" + lines("%d", 1, ROWS));
        Job job = failingOnce(read.csv(file, Row.class).staged());
        fail(job);

        write("rows.csv", "n\n" + lines("%d", 2, ROWS) + "1\n");
        assertThat(fail(job)).contains("rows.csv differs from the staged copy");
        empty();
        complete(job);

        RIG.assertHoldsOneTo(ROWS, table);
    }

    @Test
    void theCleanUpRemovesTheCopyOfAnAbandonedRun() throws IOException {
        Job job =
                failingOnce(read.csv(write("rows.csv", "n\n" + ROWS), Row.class).staged());
        JobExecution failed = RIG.run(job, new JobParameters());
        assertThat(RIG.jdbc().queryForList("select 1 from cb_piece where partition_no < 0"))
                .isNotEmpty();

        RIG.context.getBean(Jobs.class).abandon(failed.getId());
        RIG.context.getBean(CheckpointCleaner.class).sweep();
    }

    @Test
    void aMissingFileIsNamed() {
        assertThat(fail(failingOnce(
                        read.csv(folder.resolve("rows.csv"), Row.class).staged())))
                .contains("rows.csv does not exist");
    }

    @Test
    void aStockReaderIsRefused() {
        assertThatIllegalStateException()
                .isThrownBy(read.csv("rows.csv").staged()::reader)
                .withMessageContaining("needs a parallel step");
    }

    private Job failingOnce(Source<Row> rows) {
        return job(RIG.steps
                .named("load")
                .read(rows)
                .process(this::unlessBroken)
                .write(RIG.into(table))
                .chunkSize(1000));
    }

    private Row unlessBroken(Row row) {
        if (row.n() == ROWS && broken.get()) {
            throw new IllegalStateException("broken");
        }
        return row;
    }

    private static Job job(ParallelStepBuilder step) {
        return RIG.job("job" + UUID.randomUUID(), step.build());
    }

    private String fail(Job job) {
        JobExecution execution = RIG.run(job, new JobParameters());
        broken.set(false);
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.FAILED);
        return execution.getAllFailureExceptions().toString();
    }

    private static void complete(Job job) {
        JobExecution execution = RIG.run(job, new JobParameters());
        assertThat(execution.getAllFailureExceptions()).isEmpty();
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.COMPLETED);
    }

    private static String lines(String format, int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(n -> format.formatted(n) + "\n")
                .collect(Collectors.joining());
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            out.write(text.getBytes(UTF_8));
        }
        return file;
    }

    private synchronized void empty() {
        try {
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
