package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.partition.RunContext;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.annotation.AfterWrite;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.listener.ChunkListener;
import org.springframework.batch.core.listener.ItemProcessListener;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.core.listener.SkipListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemStream;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.JdbcCursorItemReader;
import org.springframework.batch.infrastructure.item.file.FlatFileItemReader;
import org.springframework.batch.infrastructure.item.file.FlatFileItemWriter;
import org.springframework.batch.infrastructure.item.file.builder.FlatFileItemReaderBuilder;
import org.springframework.batch.infrastructure.item.file.transform.PassThroughLineAggregator;
import org.springframework.batch.infrastructure.item.support.CompositeItemWriter;
import org.springframework.batch.infrastructure.item.support.ListItemReader;
import org.springframework.batch.infrastructure.item.support.SynchronizedItemStreamReader;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** The contract for users' own readers, processors, writers and listeners. */
class OwnPartsIT extends StepCases {

    /** Numbers its items, and so shows any that it has seen twice, or in vain. */
    static class Numbering implements ItemProcessor<Integer, Row>, ItemStream {

        private final Consumer<Integer> trouble;
        private int count;

        Numbering(Consumer<Integer> trouble) {
            this.trouble = trouble;
        }

        @Override
        public Row process(Integer item) {
            count++;
            trouble.accept(item);
            return new Row(1000 * item + count);
        }

        @Override
        public void open(ExecutionContext context) {
            count = context.getInt("count", 0);
        }

        @Override
        public void update(ExecutionContext context) {
            context.putInt("count", count);
        }
    }

    static class WrappedFile extends CompositeItemWriter<Integer> {
        WrappedFile() {
            super(List.of(new FlatFileItemWriter<>(new PassThroughLineAggregator<>())));
        }
    }

    static class Beans {

        volatile Consumer<Integer> trouble = item -> {};

        @Bean
        @StepScope
        WrappedFile wrappedFile() {
            return new WrappedFile();
        }

        @Bean
        @StepScope
        Numbering numbering() {
            return new Numbering(trouble);
        }
    }

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of(Beans.class));
    }

    private ParallelStepBuilder numbered(int rows, String table, Consumer<Integer> trouble) {
        rig.context.getBean(Beans.class).trouble = trouble;
        return rig.steps
                .named("numbered")
                .read(Numbers.upTo(rows))
                .process(rig.context.getBean("numbering", Numbering.class))
                .write(rig.into(table));
    }

    private static FlatFileItemReader<Row> lines(Path file) {
        return new FlatFileItemReaderBuilder<Row>()
                .name("lines")
                .resource(new FileSystemResource(file))
                .lineMapper((line, number) -> new Row(Integer.parseInt(line)))
                .build();
    }

    private static Path oneTo(int count, Path folder) throws IOException {
        return Files.write(
                folder.resolve("in.txt"),
                IntStream.rangeClosed(1, count).mapToObj(String::valueOf).toList());
    }

    @Test
    void aStepScopedPartIsMadeForEachPartition() {
        String table = rig.newTable();

        completes(numbered(6, table, item -> {}).partitions(3).chunkSize(2).build());

        assertThat(rig.rowsOf(table)).containsExactly(1001, 2002, 3001, 4002, 5001, 6002);
    }

    @Test
    void aSequentialStepKeepsItsOrderAndItsStreamsStateThroughFailures() {
        String table = rig.newTable();

        completes(numbered(200, table, outageAt(40, 150)).sequential().build());

        assertThat(rig.rowsOf(table))
                .isEqualTo(IntStream.rangeClosed(1, 200).mapToObj(n -> 1001 * n).toList());
    }

    @Test
    void aRejectLeavesNoTraceInAStreamsState() {
        String table = table("n int check (n / 1000 <> 4)");
        Consumer<Integer> refusal = item -> {
            if (item == 2) {
                throw new BadDataException("two");
            }
        };

        StepExecution step = completes(
                numbered(6, table, refusal).sequential().rejectLimit(2).build());

        assertThat(rig.rowsOf(table)).containsExactly(1001, 3002, 5003, 6004);
        assertThat(rejectsOf(step)).extracting(Reject::place).containsExactly("number 2", "number 4");
    }

    @Test
    void aRetryPolicyRepeatsAProcessorInPlaceAndAWriterFromTheCheckpoint() {
        RetryPolicy twice = RetryPolicy.builder()
                .includes(IOException.class)
                .maxRetries(2)
                .delay(Duration.ZERO)
                .build();
        String table = rig.newTable();
        AtomicInteger calls = new AtomicInteger();
        AtomicInteger failedWrites = new AtomicInteger(-2);
        ParallelStepBuilder step = rig.steps
                .named("patient")
                .read(Numbers.upTo(5))
                .process(n -> {
                    if (calls.incrementAndGet() % 3 == 0) {
                        throw new IOException("busy");
                    }
                    return new Row(n);
                })
                .write(chunk -> {
                    rig.into(table).write(chunk);
                    if (failedWrites.getAndIncrement() < 0) {
                        throw new IOException("refused");
                    }
                })
                .transactionManager(rig.context.getBean(PlatformTransactionManager.class))
                .sequential()
                .retryPolicy(twice);

        completes(step.build());
        rig.assertHoldsOneTo(5, table);

        failedWrites.set(-3);
        assertThat(failureOf(step.build())).contains("refused");
        rig.assertHoldsOneTo(5, table);
    }

    @Test
    void aStockReaderResumesFromTheStateThatCommitted(@TempDir Path folder) throws IOException {
        for (boolean savesState : List.of(true, false)) {
            FlatFileItemReader<Row> reader = lines(oneTo(100, folder));
            reader.setSaveState(savesState);
            String table = rig.newTable();
            Consumer<Integer> outage = outageAt(25, 77);

            StepExecution step = completes(rig.steps
                    .named("stock")
                    .read(reader)
                    .process(row -> {
                        outage.accept(row.n());
                        return row;
                    })
                    .write(rig.into(table))
                    .chunkSize(10)
                    .build());

            rig.assertHoldsOneTo(100, table);
            assertThat(step.getCommitCount()).isEqualTo(savesState ? 10 : 1);
            assertThat(ParallelStep.isFenced(step)).isTrue();
        }
    }

    @Test
    void onlyAChunkThatTheClockCanEndStartsLarge(@TempDir Path folder) throws IOException {
        ParallelSteps.Named step = rig.steps.named("first");
        ItemWriter<Row> bulk = rig.into(rig.newTable());

        assertThat(firstChunkOf(step.read(Numbers.upTo(300)).process(Row::new).write(bulk)))
                .isEqualTo(256);
        assertThat(firstChunkOf(step.read(Numbers.upTo(300)).write(chunk -> {})))
                .isEqualTo(32);
        assertThat(firstChunkOf(step.read(lines(oneTo(300, folder))).write(bulk)))
                .isEqualTo(32);
        assertThat(firstChunkOf(step.read(Numbers.upTo(300))
                        .call((Integer n) -> new Row(n))
                        .write(bulk)))
                .isBetween(1, 32);
    }

    private int firstChunkOf(ParallelStepBuilder step) {
        AtomicInteger rows = new AtomicInteger();
        completes(step.sequential()
                .listener(new ChunkListener<Object, Object>() {
                    @Override
                    public void beforeChunk(Chunk<Object> chunk) {
                        rows.compareAndSet(0, chunk.size());
                    }
                })
                .build());
        return rows.get();
    }

    @Test
    void aStockReadersBadLineIsNamedOrRejectedAndItsFileMustNotChange(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("in.txt"), "1\n2\nx\n3\n");
        String table = rig.newTable();
        ParallelStepBuilder step = rig.steps
                .named("stock")
                .read(new SynchronizedItemStreamReader<>(lines(file)))
                .write(rig.into(table))
                .chunkSize(2);
        Job strict = job(step.build());

        assertThat(failureOf(strict)).contains("in.txt, line 3");
        rig.database.execute("delete from " + table);
        assertThat(rejectsOf(completes(step.rejectLimit(1).build())))
                .singleElement()
                .satisfies(reject -> assertThat(reject.row()).containsEntry("line", "x"));
        rig.assertHoldsOneTo(3, table);

        Files.writeString(file, "9\n1\n2\n3\n");
        assertThat(failureOf(strict)).contains("differs from the one that this run began with");
    }

    @Test
    void aStockCursorLosesNoRowWhenTheWriterChangesItsFilter() {
        String table = table("id int primary key, n int");
        fill(table, 100, n -> n + ", 0");
        Consumer<Integer> outage = outageAt(35);

        completes(rig.steps
                .named("stock")
                .read(new JdbcCursorItemReader<>(
                        rig.database.dataSource(),
                        "select id from " + table + " where n = 0 order by id",
                        (row, number) -> new Row(row.getInt(1))))
                .process(row -> {
                    outage.accept(row.n());
                    return row;
                })
                .write(write.sql("update " + table + " set n = n + 1 where id = :n", Row.class))
                .chunkSize(10)
                .build());

        assertThat(rig.rowsOf(table)).containsOnly(1);
    }

    @Test
    void aStockReadersErrorQuotesNothingInASensitiveStep() {
        ItemStreamReader<Row> reader = new ItemStreamReader<>() {
            @Override
            public void open(ExecutionContext context) {}

            @Override
            public Row read() {
                throw new IllegalArgumentException("DE89SECRET");
            }
        };

        assertThat(failureOf(rig.steps
                        .named("stock")
                        .read(reader)
                        .write(chunk -> {})
                        .sensitive("n")
                        .build()))
                .contains("item 1: IllegalArgumentException")
                .doesNotContain("SECRET");
    }

    @Test
    void aDeliveryThatFailedGetsTheFileAgainOnAnotherDisk(@TempDir Path first, @TempDir Path second) {
        AtomicReference<Path> disk = new AtomicReference<>(first);
        List<String> delivered = new ArrayList<>();
        Job job = job(rig.steps
                .named("export")
                .read(Numbers.upTo(3))
                .exportTo(values -> write.csv(disk.get().resolve("out.csv"), Integer.class)
                        .deliver(file -> {
                            Assert.state(file.startsWith(second), "unreachable");
                            delivered.add(Files.readString(file));
                        }))
                .build());

        assertThat(failureOf(job)).contains("unreachable");
        disk.set(second);
        completes(job);

        assertThat(delivered).containsExactly("value\n1\n2\n3\n");
    }

    @Test
    void itemListenersRunOnWorkersInTheTransactionAndStepListenersOnTheManager() {
        Queue<String> calls = new ConcurrentLinkedQueue<>();
        Consumer<String> note = call -> calls.add(call
                + (Thread.currentThread().getName().startsWith("batch-worker") ? " on worker" : " on manager")
                + (TransactionSynchronizationManager.isActualTransactionActive() ? " in transaction" : ""));
        class OfItems
                implements ItemProcessListener<Integer, Row>, ChunkListener<Integer, Row>, SkipListener<Integer, Row> {
            @Override
            public void beforeChunk(Chunk<Integer> chunk) {
                note.accept("chunk " + chunk.getItems());
            }

            @Override
            public void beforeProcess(Integer item) {
                note.accept("process " + item);
            }

            @Override
            public void onSkipInProcess(Integer item, Throwable failure) {
                note.accept("skip " + item);
            }

            @SuppressWarnings({"UnusedMethod", "EffectivelyPrivate"}) // Found by its annotation.
            @AfterWrite
            public void written(Chunk<Row> rows) {
                note.accept("wrote " + rows.size());
            }
        }

        completes(rig.steps
                .named("heard")
                .read(Numbers.upTo(2))
                .process(n -> new Row(2 / (2 - n)))
                .write(rig.into(rig.newTable()))
                .sequential()
                .rejectLimit(1)
                .rejectOn(ArithmeticException.class)
                .listener(new OfItems())
                .listener(new StepExecutionListener() {
                    @Override
                    public void beforeStep(StepExecution execution) {
                        note.accept("step");
                    }
                })
                .build());

        assertThat(calls)
                .containsExactly(
                        "step on manager",
                        "chunk [1, 2] on worker in transaction",
                        "process 1 on worker in transaction",
                        "process 2 on worker in transaction",
                        "wrote 1 on worker in transaction",
                        "skip 2 on worker in transaction");
    }

    @Test
    void spellingsThatWouldGiveWrongOutputAreRefused() {
        class Counter implements ItemWriteListener<Row>, StepExecutionListener {}
        ParallelSteps.Reading<Integer, Integer> reading =
                rig.steps.named("wrong").read(Numbers.upTo(1));

        assertThat(failureOf(reading.write(new FlatFileItemWriter<>(new PassThroughLineAggregator<>()))
                        .build()))
                .contains("writes a file", "export(write.csv(...))");
        ItemWriter<Integer> wrapped = rig.context.getBean("wrappedFile", WrappedFile.class);
        assertThat(failureOf(reading.write(wrapped).build())).contains("writes a file");
        ItemStreamReader<Integer> once = new ListItemReader<>(List.of(1))::read;
        assertThat(failureOf(
                        rig.steps.named("wrong").read(once).write(chunk -> {}).build()))
                .contains("cannot be opened");
        assertThatThrownBy(() -> reading.write(chunk -> {}).listener(new Counter()))
                .hasMessageContaining("both the step and its items");
        assertThat(rig.run(
                                job(reading.count("day").write(chunk -> {}).build()),
                                new JobParametersBuilder().addString("day", "1").toJobParameters())
                        .getAllFailureExceptions())
                .singleElement()
                .asString()
                .contains("has the name of a job parameter");
    }

    @Test
    void anExportKeepsItsOrderWhenPartitionsSplit(@TempDir Path folder) throws IOException {
        Set<Thread> workers = ConcurrentHashMap.newKeySet();
        Path file = folder.resolve("out.csv");

        StepExecution step = completes(rig.steps
                .named("export")
                .read(Numbers.upTo(20_000))
                .process(n -> {
                    workers.add(Thread.currentThread());
                    Thread.sleep(workers.size() < 3 ? 5 : 0);
                    return new Row(n);
                })
                .export(write.csv(file, Row.class).noHeader())
                .partitions(1)
                .build());

        assertThat(file).hasSameTextualContentAs(oneTo(20_000, folder));
        List<StepRun.Span> spans = StepRuns.of(step).orElseThrow().spans();
        assertThat(spans)
                .filteredOn(span -> span.began() == StepRun.Began.SPLIT)
                .hasSizeGreaterThan(1);
        assertThat(spans.stream().mapToLong(StepRun.Span::rows).sum()).isEqualTo(20_000);
    }

    @Test
    void limitsCanBeLoweredAndLiftedWhileTheStepRuns() {
        String table = rig.newTable();
        AtomicBoolean slow = new AtomicBoolean(true);
        Job job = job(rig.steps
                .named("steered")
                .read(Numbers.upTo(60_000))
                .process(n -> {
                    Thread.sleep(slow.get() ? 5 : 0);
                    return new Row(n);
                })
                .write(rig.into(table))
                .build());
        StepRuns runs = rig.context.getBean(StepRuns.class);
        CompletableFuture<StepExecution> done = launch(job);
        StepExecution step = running(job);
        String held = "select count(*) from cb_partition where state = 'RUNNING' and run_id = '"
                + new RunContext(step).runId().orElseThrow() + "'";
        await().until(() -> number(held) == 3);

        runs.limit(step, new Limits(100.0, 1));
        await().until(() -> number(held) == 1);
        slow.set(false);
        await().until(() -> StepRuns.of(running(job)).orElseThrow().limits().equals(new Limits(100.0, 1)));
        assertThat(done).isNotDone();

        // At 100 rows a second it would take ten minutes.
        runs.limit(step, new Limits(null, null));
        done.join();
        rig.assertHoldsOneTo(60_000, table);
    }
}
