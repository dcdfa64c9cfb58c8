package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.crew.Slots;
import io.clusterboost.steps.internal.crew.Turns;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** More steps than a node manages at once. */
@Timeout(90)
class CrowdedNodeIT {

    private static final StepRig rig =
            new StepRig(TestDatabase.postgres(), List.of(), "batch.jobs.hurried.timeout=300ms");
    private static final Turns turns = rig.context.getBean(Turns.class);

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void aSmallStepGetsItsTurnAmongLongOnesWhichLoseNoRow() {
        AtomicBoolean slow = new AtomicBoolean(true);
        List<String> tables = new ArrayList<>();
        List<CompletableFuture<JobExecution>> longOnes = new ArrayList<>();
        try {
            for (int job = 0; job < turns.count(); job++) {
                tables.add(rig.newTable());
                longOnes.add(launch(
                        "long" + job,
                        rig.steps
                                .named("long")
                                .read(Numbers.upTo(3000))
                                .process(number -> {
                                    Thread.sleep(slow.get() ? 20 : 0);
                                    return new Row(number);
                                })
                                .write(rig.into(tables.get(job)))
                                .build()));
                // One by one, since Spring Batch alone lets simultaneous launches fail each other.
                await().atMost(Duration.ofSeconds(30)).until(() -> turns.held() == longOnes.size());
            }

            assertThat(rig.run(small()).getStatus()).isEqualTo(BatchStatus.COMPLETED);
            assertThat(longOnes).noneMatch(CompletableFuture::isDone);
        } finally {
            slow.set(false);
        }

        assertThat(longOnes).allMatch(run -> run.join().getStatus() == BatchStatus.COMPLETED);
        tables.forEach(table -> rig.assertHoldsOneTo(3000, table));
    }

    @Test
    void aWaitingStepCanBeStopped() throws Exception {
        List<Turns.Turn> all = takeAllTurns();
        try {
            CompletableFuture<JobExecution> run = launch("stopped", small());
            await().until(() -> turns.waiting() == 1);

            rig.context
                    .getBean(JobOperator.class)
                    .stop(rig.context.getBean(JobRepository.class).getLastJobExecution("stopped", new JobParameters()));

            assertThat(run.get().getStatus()).isEqualTo(BatchStatus.STOPPED);
            assertThat(turns.waiting()).isZero();
        } finally {
            all.forEach(Turns.Turn::close);
        }
    }

    @Test
    void aWaitingStepTimesOut() throws Exception {
        List<Turns.Turn> all = takeAllTurns();
        try {
            assertThat(launch("hurried", small()).get().getAllFailureExceptions())
                    .singleElement()
                    .asString()
                    .contains("past its timeout");
        } finally {
            all.forEach(Turns.Turn::close);
        }
    }

    @Test
    void jobsThatEveryWorkerLaunchesUseTheirSlots() throws Exception {
        int slots = rig.context.getBean(Slots.class).count();
        CountDownLatch allInSlots = new CountDownLatch(slots);
        TransactionTemplate outside = new TransactionTemplate(rig.context.getBean(PlatformTransactionManager.class));
        outside.setPropagationBehavior(TransactionDefinition.PROPAGATION_NOT_SUPPORTED);
        List<BatchStatus> inner = new ArrayList<>();

        JobExecution outer = rig.run(rig.steps
                .named("outer")
                .read(Numbers.upTo(slots))
                .process(number -> {
                    allInSlots.countDown();
                    allInSlots.await();
                    synchronized (inner) {
                        inner.add(outside.execute(none -> rig.run(small()).getStatus()));
                    }
                    return new Row(number);
                })
                .write(rig.into(rig.newTable()))
                .partitions(slots)
                .build());

        assertThat(outer.getStatus()).isEqualTo(BatchStatus.COMPLETED);
        assertThat(inner).hasSize(slots).containsOnly(BatchStatus.COMPLETED);
    }

    private static List<Turns.Turn> takeAllTurns() throws InterruptedException {
        List<Turns.Turn> all = new ArrayList<>();
        while (all.size() < turns.count()) {
            Turns.Turn turn = turns.newTurn();
            turn.await(() -> false);
            all.add(turn);
        }
        return all;
    }

    private static Step small() {
        return rig.steps
                .named("small")
                .read(Numbers.upTo(5))
                .process(Row::new)
                .write(rig.into(rig.newTable()))
                .build();
    }

    private static CompletableFuture<JobExecution> launch(String name, Step step) {
        return new SimpleAsyncTaskExecutor().submitCompletable(() -> rig.run(rig.job(name, step), new JobParameters()));
    }
}
