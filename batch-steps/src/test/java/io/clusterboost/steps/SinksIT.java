package io.clusterboost.steps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Terms;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.partition.RunStore;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Publication;
import io.clusterboost.writers.Sink;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.dao.DataAccessException;
import org.springframework.util.Assert;
import org.springframework.util.function.ThrowingConsumer;

/** What the step promises to a sink. */
class SinksIT {

    private static final List<String> DISCARDED = new CopyOnWriteArrayList<>();
    private static final JobParameters NONE = new JobParameters();

    private static StepRig rig;

    /** Stages each number with some padding, and publishes as the test says. */
    private static class Probe implements Sink<Integer> {

        final List<String> runs = new CopyOnWriteArrayList<>();
        volatile String format = "";
        volatile ThrowingConsumer<Publication> publishing = publication -> {};

        @Override
        public void prepare(String run) {
            runs.add(run);
        }

        @Override
        public byte[] stage(String run, List<? extends Integer> items) {
            return items.stream()
                    .map(item -> item + format + "\n")
                    .collect(Collectors.joining())
                    .getBytes(UTF_8);
        }

        @Override
        public void publish(Publication publication) throws Exception {
            publishing.acceptWithException(publication);
        }

        @Override
        public void discard(String run) {
            DISCARDED.add(run);
        }

        @Override
        public Terms terms() {
            return Terms.NONE.withFixed("the format", format);
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class WithTheJob {

        @Bean
        Job shared(JobRepository repository, ParallelSteps steps) {
            return new JobBuilder("shared", repository)
                    .start(exporting(steps, new Probe()).build())
                    .build();
        }
    }

    private final Probe sink = new Probe();
    private final String name = "job" + UUID.randomUUID();

    @BeforeAll
    static void start() {
        rig = new StepRig(TestDatabase.postgres(), List.of());
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void aChunkOfSeveralPiecesComesBackInOneArray() {
        List<List<Integer>> chunks = new ArrayList<>();
        sink.format = " ".repeat(250_000);
        sink.publishing = publication -> publication.forEachChunk(chunk -> chunks.add(numbersIn(chunk)));

        assertThat(run().getStatus()).isEqualTo(BatchStatus.COMPLETED);

        assertThat(chunks).allMatch(chunk -> chunk.size() == 10);
        assertThat(chunks.stream().flatMap(List::stream))
                .isEqualTo(IntStream.rangeClosed(1, 40).boxed().toList());
    }

    @Test
    void aPublicationHasTheTotalsAndTheRejectedRows() {
        List<Object> seen = new ArrayList<>();
        sink.publishing = publication -> {
            Collections.addAll(
                    seen,
                    publication.rows(),
                    publication.totals(),
                    publication.rejectedRows().toList());
            publication.report("Published", "all of it");
        };

        JobExecution execution = rig.run(rig.steps
                .named("step")
                .read(new Numbers(4, true))
                .process(n -> {
                    if (n == 3) {
                        throw new BadDataException("three");
                    }
                    return n;
                })
                .sum("sum", n -> n)
                .export(sink)
                .rejectLimit(1)
                .build());

        assertThat(seen).containsExactly(3L, Map.of("sum", BigDecimal.valueOf(7)), List.of(Map.of("value", "3")));
        assertThat(execution
                        .getStepExecutions()
                        .iterator()
                        .next()
                        .getExecutionContext()
                        .get("clusterboost.notes"))
                .isEqualTo(Map.of("Published", "all of it"));
    }

    @Test
    void aTransactionThatFailsPublishesNothingUntilTheRestart() {
        String table = rig.newTable();
        sink.publishing = publication -> publication.once(all -> {
            copy(all, table);
            throw new IOException("at the last moment");
        });
        assertThat(run().getAllFailureExceptions()).singleElement().isInstanceOf(IOException.class);
        assertThat(rig.rowsOf(table)).isEmpty();

        sink.publishing = publication -> publication.once(all -> copy(all, table));

        assertThat(run().getStatus()).isEqualTo(BatchStatus.COMPLETED);
        rig.assertHoldsOneTo(40, table);
    }

    @Test
    void aRunThatIsPublishedDoesNotStartOver() {
        String table = rig.newTable();
        sink.publishing = publication -> {
            publication.once(all -> copy(all, table));
            throw new IOException("afterwards");
        };
        assertThat(run().getStatus()).isEqualTo(BatchStatus.FAILED);

        sink.format = " ";

        assertThat(run().getStatus()).isEqualTo(BatchStatus.COMPLETED);
        rig.assertHoldsOneTo(40, table);
    }

    @Test
    void aSecondTransactionIsRefused() {
        String table = rig.newTable();
        sink.publishing = publication -> {
            publication.once(all -> copy(all, table));
            publication.once(all -> copy(all, table));
        };

        assertThat(run().getAllFailureExceptions()).singleElement().asString().contains("in one call");
        rig.assertHoldsOneTo(40, table);
    }

    @Test
    void aTransactionThatRollsBackInSilenceFailsTheStep() {
        sink.publishing = publication -> publication.once(all ->
                assertThatThrownBy(() -> rig.jdbc().execute("select 1 / 0")).isInstanceOf(DataAccessException.class));

        assertThat(run().getAllFailureExceptions()).singleElement().asString().contains("Let that exception pass");
    }

    @Test
    void aFormerManagerCannotPublish() {
        String table = rig.newTable();
        sink.publishing = publication -> {
            new RunStore(new Sql(rig.database.dataSource())).take(publication.run(), Integer.MAX_VALUE);
            publication.once(all -> copy(all, table));
        };

        assertThat(run().getAllFailureExceptions()).singleElement().asString().contains("has taken over");
        assertThat(rig.rowsOf(table)).isEmpty();
    }

    @Test
    void aStopEndsThePublication() {
        List<byte[]> given = new ArrayList<>();
        sink.publishing = publication -> publication.forEachChunk(chunk -> {
            given.add(chunk);
            StepSynchronizationManager.getContext().getStepExecution().setTerminateOnly();
        });

        assertThat(run().getStatus()).isEqualTo(BatchStatus.STOPPED);
        assertThat(given).hasSize(1);
    }

    @Test
    void aRestartWithOtherTermsStartsOverAsANewRun() {
        failInPublication();
        List<String> published = new ArrayList<>();
        sink.format = " new";
        sink.publishing = publication -> publication.forEachChunk(
                chunk -> published.addAll(new String(chunk, UTF_8).lines().toList()));

        assertThat(run().getStatus()).isEqualTo(BatchStatus.COMPLETED);
        sweep(rig);

        assertThat(published).hasSize(40).allMatch(line -> line.endsWith(" new"));
        assertThat(sink.runs).hasSize(2).doesNotHaveDuplicates().isSubsetOf(DISCARDED);
    }

    @Test
    void aSinkOfAnotherClassGetsNoneOfTheEarlierChunks() {
        failInPublication();
        Probe other = new Probe() {};

        rig.run(rig.job(name, exporting(rig.steps, other).build()), NONE);

        assertThat(other.runs).hasSize(1).doesNotContainAnyElementsOf(sink.runs);
    }

    @Test
    void aRunThatCanBeRestartedIsNotDiscarded() {
        failInPublication();

        sweep(rig);

        assertThat(DISCARDED).doesNotContainAnyElementsOf(sink.runs);
    }

    @Test
    void aDiscardThatFailsIsTriedAgain() {
        AtomicInteger tries = new AtomicInteger();
        Probe flaky = new Probe() {
            @Override
            public void discard(String run) {
                Assert.state(tries.incrementAndGet() > 1, "The bucket is away");
            }
        };
        rig.run(exporting(rig.steps, flaky).build());

        IntStream.range(0, 3).forEach(turn -> sweep(rig));

        assertThat(tries).hasValue(2);
    }

    @Test
    void theRunOfALostNodeWaitsForOneThatHasItsJob() {
        rig.run(rig.job("shared", exporting(rig.steps, sink).build()), NONE);
        String run = sink.runs.get(0);

        sweepOnANewNode(List.of());
        assertThat(DISCARDED).doesNotContain(run);
        assertThat(rig.jdbc().queryForList("select piece_no from cb_piece where run_id = ?", run))
                .isEmpty();

        sweepOnANewNode(List.of(WithTheJob.class));
        assertThat(DISCARDED).contains(run);
        assertThat(rig.jdbc().queryForList("select epoch from cb_step_run where run_id = ?", run))
                .isEmpty();
    }

    /** A node looks only in the databases that it has written to. */
    private static void sweepOnANewNode(List<Class<?>> beans) {
        StepRig node = new StepRig(rig.database, beans);
        try {
            node.run(node.steps
                    .named("other")
                    .read(new Numbers(1, true))
                    .write(chunk -> {})
                    .build());
            sweep(node);
        } finally {
            node.context.close();
        }
    }

    private void failInPublication() {
        sink.publishing = publication -> {
            throw new IOException("no room");
        };
        assertThat(run().getStatus()).isEqualTo(BatchStatus.FAILED);
    }

    private JobExecution run() {
        return rig.run(rig.job(name, exporting(rig.steps, sink).build()), NONE);
    }

    private static ParallelStepBuilder exporting(ParallelSteps steps, Sink<Integer> to) {
        return steps.named("step")
                .read(new Undivided<>(new Numbers(40, true)))
                .export(to)
                .chunkSize(10);
    }

    private static void copy(Publication publication, String table) throws Exception {
        publication.forEachChunk(chunk -> rig.into(table)
                .write(new Chunk<>(numbersIn(chunk).stream().map(Row::new).toList())));
    }

    private static List<Integer> numbersIn(byte[] chunk) {
        return new String(chunk, UTF_8)
                .lines()
                .map(line -> Integer.valueOf(line.strip()))
                .toList();
    }

    private static void sweep(StepRig node) {
        node.context.getBean(CheckpointCleaner.class).sweep();
    }
}
