package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.ConnectException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.step.StepExecution;

@SuppressWarnings("FutureReturnValueIgnored") // The step waits for them.
class SendsIT extends SendsContract {

    @TempDir
    Path folder;

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of());
    }

    private static void refuse(Row row, String key) {
        throw new IllegalStateException("refused");
    }

    private long eventsOf(Job job) {
        return number("select count(*) from cb_event join cb_step_run using (run_id) where job_name = '" + job.getName()
                + "'");
    }

    @Test
    void futuresAreKeptInFlightUpToTheLimitAndWaitedFor() {
        CompletableFuture<Void> acknowledged = new CompletableFuture<>();
        Job job = job(rows(500)
                .send((row, key) -> {
                    receive(row, key);
                    return acknowledged;
                })
                .maxCalls(100)
                .build());
        CompletableFuture<StepExecution> run = launch(job);

        await().until(() -> callsOf(running(job)).inFlight() == 100 && eventsOf(job) == 500);
        assertThat(received).hasSize(100);
        assertThat(run).isNotDone();
        acknowledged.complete(null);

        assertThat(StepRuns.of(run.join()).orElseThrow().stages())
                .singleElement()
                .extracting(
                        StepRun.Stage::name,
                        stage -> stage.calls().made(),
                        stage -> stage.calls().inFlight())
                .containsExactly("send", 500L, 0);
        service.assertCalledOnceEach(500);
    }

    @Test
    void aFutureThatFailsIsNoDeliveryEvenFromALambdaOfOneExpression() {
        assertThat(failureOf(rows(1).send((row, key) -> CompletableFuture.failedFuture(new IOException("too large")))
                        .build()))
                .contains("too large");
    }

    @Test
    void aPublisherIsRefusedSinceItWouldSendNothing() {
        Flow.Publisher<Row> lazy = subscriber -> {};

        assertThat(failureOf(rows(1).send((row, key) -> lazy).build())).contains("toFuture()");
    }

    @Test
    void aReceiverThatIsDownIsWaitedForAndGetsTheSameKeysAgain() {
        AtomicInteger refusals = new AtomicInteger(5);

        StepExecution step = completes(rows(20).send((row, key) -> {
                    receive(row, key);
                    if (refusals.getAndDecrement() > 0) {
                        throw new ConnectException();
                    }
                })
                .build());

        assertThat(callsOf(step).retries()).isEqualTo(5);
        service.assertKeysAndItemsGoTogether();
    }

    @Test
    void aStopInterruptsASendThatHangsAndARestartSendsItAgain() {
        AtomicBoolean hangs = new AtomicBoolean(true);
        Job job = job(rows(50).send((row, key) -> {
                    receive(row, key);
                    if (row.n() == 10 && hangs.getAndSet(false)) {
                        stopThisJob();
                        new CountDownLatch(1).await();
                    }
                })
                .build());

        StepExecution stopped = ParallelStepContract.stepOf(rig.run(job, new JobParameters()));
        completes(job);

        assertThat(stopped.getStatus()).isEqualTo(BatchStatus.STOPPED);
        assertThat(StepRuns.of(stopped).orElseThrow().notes()).containsKey("Not sent");
        assertThat(service.repeated()).containsExactly(10);
        assertThat(received).hasSize(51);
    }

    @Test
    void callsAndSendsShareOneLimit() {
        KeyedCall<Row, Row> counted = service.counting(row -> {
            Thread.sleep(2);
            return row;
        });

        completes(rows(200)
                .call(counted)
                .send(counted::call)
                .maxCalls(3)
                .chunkSize(10)
                .build());

        service.assertCalledOnceEach(400);
        assertThat(service.mostInFlight).hasValueLessThanOrEqualTo(3);
    }

    @Test
    void behindASinkNothingLeavesBeforeThePublicationWhichARestartDoesNotRepeat() {
        Path file = folder.resolve("rows.csv");
        AtomicInteger published = new AtomicInteger();
        AtomicBoolean refuses = new AtomicBoolean(true);
        Function<Character, Job> separatedBy = separator -> rig.job(
                "job" + table,
                rows(60).export(write.csv(file, Row.class)
                                .separator(separator)
                                .deliver(whole -> published.incrementAndGet()))
                        .thenSend((row, key) -> {
                            assertThat(published).hasValue(1);
                            if (row.n() == 60 && refuses.getAndSet(false)) {
                                refuse(row, key);
                            }
                            receive(row, key);
                        })
                        .chunkSize(2)
                        .build());

        assertThat(failureOf(separatedBy.apply(','))).contains("refused");
        completes(separatedBy.apply(';'));

        service.assertCalledOnceEach(60);
        assertThat(published).hasValue(1);
    }

    @Test
    void rowsThatAreReadInOnePassHaveKeysOfTheirOwnHoweverLongTheirNames() {
        record Named(String name) {}
        String names = table("name text primary key");
        fill(names, 3, n -> "'" + "x".repeat(300) + n + "'");

        completes(rig.steps
                .named("step")
                .read(read.table(names, Named.class).live())
                .process(row -> new Named(row.name() + " copy"))
                .write(write.table(names, Named.class))
                .thenSend(service::note)
                .build());

        service.assertCalledOnceEach(3);
    }

    @Test
    void theCleanUpKeepsTheEventsOfAnAbandonedJob() throws Exception {
        Job job = job(rows(10).send(SendsIT::refuse).partitions(1).chunkSize(20).build());
        rig.context.getBean(JobOperator.class).abandon(rig.run(job, new JobParameters()));

        rig.context.getBean(CheckpointCleaner.class).sweep();

        assertThat(eventsOf(job)).isEqualTo(10);
    }

    @Test
    void aRestartThatNoLongerSendsIsRefused() {
        failureOf(rig.job(
                "job" + table,
                rows(10).write(rig.into(table)).thenSend(SendsIT::refuse).build()));

        assertThat(failureOf(
                        rig.job("job" + table, rows(10).write(rig.into(table)).build())))
                .contains("whether the step sends");
    }

    @Test
    void anItemThatCannotBeStoredFailsItsChunk() {
        assertThat(failureOf(rows(1).<Object>process(row -> row)
                        .write(chunk -> rig.jdbc().update("insert into " + table + " values (1)"))
                        .thenSend((item, key) -> {})
                        .build()))
                .contains("cannot be stored", "where only java.lang.Object is declared");
        assertThat(rig.rowsOf(table)).isEmpty();
    }

    @Test
    void aRowOfATableArrivesWithItsTypesAndItsColumnsInAnySpelling() {
        Queue<Object> values = new ConcurrentLinkedQueue<>();

        completes(rig.steps
                .named("step")
                .read(read.query("select 1.50 as net_amount, date '2027-01-31' as due"))
                .send((row, key) -> values.addAll(List.of(row.get("netAmount"), row.get("DUE"))))
                .build());

        assertThat(values).containsExactly(new BigDecimal("1.50"), LocalDate.of(2027, 1, 31));
    }
}
