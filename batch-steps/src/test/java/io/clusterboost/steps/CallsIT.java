package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.file.FlatFileItemReader;
import org.springframework.batch.infrastructure.item.file.builder.FlatFileItemReaderBuilder;
import org.springframework.core.io.FileSystemResource;
import org.springframework.transaction.support.TransactionSynchronizationManager;

class CallsIT extends CallCases {

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of(), "batch.jobs.slowed.calls-per-second=20");
    }

    @Test
    void sixtyFourCallsAreInFlightWithNoTransactionAndNoConnection() {
        CountDownLatch gate = new CountDownLatch(1);
        Job job = job(calling(1000, n -> {
                    gate.await();
                    return TransactionSynchronizationManager.isActualTransactionActive() ? null : new Row(n);
                })
                .build());
        CompletableFuture<StepExecution> run = launch(job);

        await().until(() -> callsOf(running(job)).inFlight() == 64);
        await().until(() -> rig.context
                        .getBean(HikariDataSource.class)
                        .getHikariPoolMXBean()
                        .getActiveConnections()
                == 0);
        gate.countDown();

        assertThat(callsOf(run.join()))
                .extracting(StepRun.Calls::made, StepRun.Calls::inFlight)
                .containsExactly(1000L, 0);
        assertThat(service.mostInFlight).hasValue(64);
        service.assertCalledOnceEach(1000);
        rig.assertHoldsOneTo(1000, table);
    }

    @Test
    void theLimitCanBeRaisedWhileTheStepRuns() {
        CountDownLatch gate = new CountDownLatch(1);
        Job job = job(calling(100, n -> {
                    gate.await();
                    return new Row(n);
                })
                .maxCalls(2)
                .build());
        CompletableFuture<StepExecution> run = launch(job);
        await().until(() -> callsOf(running(job)).inFlight() == 2);

        rig.context.getBean(StepRuns.class).limit(running(job), new Limits(null, null, 9, null));

        await().until(() -> callsOf(running(job)).inFlight() == 9);
        gate.countDown();
        assertThat(StepRuns.of(run.join()).orElseThrow().limits().maxCalls()).isEqualTo(9);
        assertThat(service.mostInFlight).hasValue(9);
    }

    @Test
    void theJobsRateGoesBeforeTheStepsOwn() {
        long started = System.nanoTime();

        completes(rig.job("slowed", calling(12, Row::new).callsPerSecond(1e6).build()));

        assertThat(Duration.ofNanos(System.nanoTime() - started)).isGreaterThan(Duration.ofMillis(500));
    }

    @Test
    void aCallThatHangsHoldsUpOnlyTheCommitAndTheWindowIsBoundedInRows() {
        assertThat(callsWhileTheTenthHangs(6000, 0)).isBetween(4000, 4096 + 9);
    }

    @Test
    void theWindowIsBoundedInBytes() {
        assertThat(callsWhileTheTenthHangs(1000, 1 << 20)).isBetween(64, 200);
    }

    private int callsWhileTheTenthHangs(int rows, int answerBytes) {
        CountDownLatch gate = new CountDownLatch(1);
        byte[] payload = new byte[answerBytes];
        CompletableFuture<StepExecution> run = launch(job(numbers(rows)
                .call(service.counting((Integer n) -> {
                    if (n == 10) {
                        gate.await();
                    }
                    return List.of(n, payload);
                }))
                .process(answer -> new Row((Integer) answer.get(0)))
                .write(rig.into(table))
                .sequential()
                .build()));
        AtomicInteger seen = new AtomicInteger();
        await().during(Duration.ofMillis(400))
                .until(() -> seen.getAndSet(service.calls()) == seen.get()
                        && rig.rowsOf(table).size() == 9);
        gate.countDown();
        run.join();
        service.assertCalledOnceEach(rows);
        return seen.get();
    }

    @Test
    void aCallThatHangsLeavesMostOfTheInputFreeToCommit() {
        CountDownLatch gate = new CountDownLatch(1);
        CompletableFuture<StepExecution> run = launch(job(calling(4000, n -> {
                    if (n == 1) {
                        gate.await();
                    }
                    return new Row(n);
                })
                .build()));

        await().until(() -> rig.rowsOf(table).size() >= 3500);
        gate.countDown();

        run.join();
        service.assertCalledOnceEach(4000);
        rig.assertHoldsOneTo(4000, table);
    }

    @Test
    void aSplitCutsBeyondTheRowsThatAreCalled() {
        StepExecution step = completes(calling(12_000, n -> {
                    Thread.sleep(3);
                    return new Row(n);
                })
                .partitions(1)
                .chunkSize(100)
                .build());

        assertThat(StepRuns.of(step).orElseThrow().spans()).anyMatch(span -> span.splitFrom() > 0);
        service.assertCalledOnceEach(12_000);
        rig.assertHoldsOneTo(12_000, table);
    }

    @Test
    void aStopCommitsTheAnswersThatItHas() {
        Job job = job(calling(3000, n -> {
                    if (n == 200) {
                        stopThisJob();
                    }
                    Thread.sleep(15);
                    return new Row(n);
                })
                .build());

        assertThat(rig.run(job, new JobParameters()).getStatus()).isEqualTo(BatchStatus.STOPPED);
        assertThat(rig.rowsOf(table)).hasSize(service.calls()).hasSizeLessThan(3000);

        completes(job);
        service.assertCalledOnceEach(3000);
        rig.assertHoldsOneTo(3000, table);
    }

    @Test
    void aStopInterruptsACallThatHangs() {
        JobExecution run = rig.run(calling(5, n -> {
                    if (n == 5) {
                        stopThisJob();
                        new CountDownLatch(1).await();
                    }
                    return new Row(n);
                })
                .sequential()
                .build());

        assertThat(run.getStatus()).isEqualTo(BatchStatus.STOPPED);
        await().until(() -> service.inFlight.get() == 0);
        rig.assertHoldsOneTo(4, table);
    }

    @Test
    void callsComposeWithOtherStagesAndWithEachOther() {
        List<Integer> sizes = Collections.synchronizedList(new ArrayList<>());

        StepExecution step = completes(numbers(500)
                .process(n -> n % 2 == 0 ? n : null)
                .processMany(n -> List.of(n - 1, n))
                .count("asked")
                .call(service.counting((Integer n) -> -n))
                .process(n -> -n)
                .callInBatches(100, items -> {
                    sizes.add(items.size());
                    return items.stream().map(Row::new).toList();
                })
                .write(rig.into(table))
                .sequential()
                .build());

        rig.assertHoldsOneTo(500, table);
        service.assertCalledOnceEach(500);
        assertThat(sizes).containsExactly(100, 100, 100, 100, 100);
        StepRun run = StepRuns.of(step).orElseThrow();
        assertThat(run.totals()).containsEntry("asked", new BigDecimal(500));
        assertThat(run.stages())
                .extracting(StepRun.Stage::name)
                .containsExactly("process", "process 2", "call", "process 3", "call 2");
    }

    @Test
    void aStockReaderCanFeedCalls(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("in.txt"),
                IntStream.rangeClosed(1, 300).mapToObj(String::valueOf).toList());
        Consumer<Integer> outage = outageAt(150);

        completes(rig.steps
                .named("step")
                .read(new FlatFileItemReaderBuilder<Integer>()
                        .name("lines")
                        .resource(new FileSystemResource(file))
                        .lineMapper((line, number) -> Integer.valueOf(line))
                        .build())
                .call(service.counting((Integer n) -> n))
                .process(n -> {
                    outage.accept(n);
                    return new Row(n);
                })
                .write(rig.into(table))
                .build());

        service.assertCalledOnceEach(300);
        rig.assertHoldsOneTo(300, table);
    }

    @Test
    void aLookUpBeforeACallTakesManyOfAStockReadersItemsAtOnce(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("numbers"),
                IntStream.rangeClosed(1, 300).mapToObj(String::valueOf).toList());
        AtomicInteger most = new AtomicInteger();

        completes(rig.steps
                .named("step")
                .read(new FlatFileItemReader<>(new FileSystemResource(file), (line, number) -> new Row(number)))
                .<Row>then(job -> new Stage.Bulk("look", items -> {
                    most.accumulateAndGet(items.size(), Math::max);
                    items.forEach(item -> item.answer(item.value()));
                }))
                .call(service.<Row, Row>counting(row -> row))
                .write(rig.into(table))
                .build());

        assertThat(most).hasValueGreaterThan(1);
        assertThat(rig.rowsOf(table)).hasSize(300).doesNotHaveDuplicates();
        service.assertCalledOnceEach(300);
    }

    @Test
    void inputWithNoKeyIsRefusedBeforeAnyCall() {
        assertThat(failureOf(rig.steps
                        .named("step")
                        .read(new Numbers(5, false))
                        .call(service.counting(Row::new))
                        .write(rig.into(table))
                        .build()))
                .contains("Give the source a unique key");
        assertThat(service.calls()).isZero();
    }

    @Test
    void aCallRunsInTheStepsContext() {
        ThreadLocal<Integer> tenant = new ThreadLocal<>();

        completes(calling(1, n -> new Row(tenant.get()))
                .context(job -> {
                    Integer outer = tenant.get();
                    tenant.set(7);
                    return () -> tenant.set(outer);
                })
                .build());

        assertThat(rig.rowsOf(table)).containsExactly(7);
    }

    @Test
    void aProcessorThatMostlyWaitsIsPointedToCall() {
        StepExecution step = completes(numbers(40)
                .process(n -> {
                    Thread.sleep(40);
                    return new Row(n);
                })
                .write(rig.into(table))
                .build());

        assertThat(StepRuns.of(step).orElseThrow().notes().get("Hint")).contains("use call(...)");
    }
}
