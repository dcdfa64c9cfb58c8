package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.StepRig.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.listener.ChunkListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.transaction.PlatformTransactionManager;

/** What calling and sending need of each database. */
abstract class SendsContract extends CallCases {

    final Queue<Integer> received = new ConcurrentLinkedQueue<>();

    @BeforeEach
    void nothingReceived() {
        received.clear();
    }

    void receive(Row row, String key) {
        service.note(row.n(), key);
        received.add(row.n());
    }

    ParallelSteps.Reading<Integer, Row> rows(int count) {
        return numbers(count).process(Row::new);
    }

    @Test
    void badRowsOutagesAndRepeatedChunksCallNothingAgain() {
        String strict = table("n int check (n % 20 <> 0)");
        Consumer<Integer> outage = outageAt(77, 301);
        ItemWriter<Row> writer = rig.into(strict);

        StepExecution step = completes(numbers(400)
                .call(service.counting((Integer n) -> new AtomicInteger(n - 1)))
                // It changes the kept answer in place, and so must not run again either.
                .process(answer -> new Row(answer.incrementAndGet()))
                .write(rows -> {
                    rows.forEach(row -> outage.accept(row.n()));
                    writer.write(rows);
                })
                .transactionManager(rig.context.getBean(PlatformTransactionManager.class))
                .rejectLimit(20)
                .build());

        service.assertCalledOnceEach(400);
        assertThat(rig.rowsOf(strict))
                .isEqualTo(IntStream.rangeClosed(1, 400)
                        .filter(n -> n % 20 != 0)
                        .boxed()
                        .toList());
        assertThat(rejectsOf(step)).hasSize(20);
    }

    @Test
    void eachRowIsSentOnceAfterItsCommitAndNeverIfItWasRejectedOrRolledBack() {
        String picky = table("n int check (n <> 7 and n <> 150)");
        Consumer<Integer> outage = outageAt(40, 41, 199);

        completes(rows(200)
                .write(rig.into(picky))
                .thenSend((row, key) -> {
                    assertThat(number("select count(*) from " + picky + " where n = " + row.n()))
                            .isOne();
                    receive(row, key);
                })
                .listener(new ChunkListener<Integer, Row>() {
                    @Override
                    public void afterChunk(Chunk<Row> written) {
                        written.forEach(row -> outage.accept(row.n()));
                    }
                })
                .maxCalls(4)
                .chunkSize(20)
                .rejectLimit(2)
                .build());

        assertThat(received).hasSize(198).containsExactlyInAnyOrderElementsOf(rig.rowsOf(picky));
    }

    @Test
    void eventsWithOneKeyLeaveInTheOrderOfTheirCommits() {
        List<Integer> committed = Collections.synchronizedList(new ArrayList<>());

        completes(rows(300)
                .write(rig.into(table))
                .thenSend(this::receive)
                .inOrderOf(row -> row.n() % 10)
                .listener(new ChunkListener<Integer, Row>() {
                    @Override
                    public void afterChunk(Chunk<Row> written) {
                        written.forEach(row -> committed.add(row.n()));
                    }
                })
                .partitions(3)
                .chunkSize(15)
                .build());

        assertThat(received.stream().collect(Collectors.groupingBy(n -> n % 10)))
                .isEqualTo(committed.stream().collect(Collectors.groupingBy(n -> n % 10)));
    }

    @Test
    void anEventThatHasTakenTheNumberOfOneWhoseCommitWasLostIsSentToo() {
        String other = UUID.randomUUID().toString();
        Queue<String> keys = new ConcurrentLinkedQueue<>();

        completes(rows(1).send((row, key) -> {
                    keys.add(key);
                    rig.jdbc().update("update cb_event set event_key = ? where event_key = ?", other, key);
                })
                .inOrderOf(Row::n)
                .build());

        assertThat(keys).hasSize(2).endsWith(other);
    }

    @Test
    void aRefusedEventFailsTheStepAndARestartSendsOnlyWhatIsLeft() {
        AtomicBoolean refuses = new AtomicBoolean(true);
        Job job = job(rows(100)
                .send((row, key) -> {
                    if (row.n() == 30 && refuses.get()) {
                        throw new BadDataException("refused");
                    }
                    receive(row, key);
                })
                .rejectLimit(5)
                .build());

        assertThat(failureOf(job)).contains("The stage 'send' failed for the event ", "refused");
        refuses.set(false);

        assertThat(ParallelStep.isFenced(completes(job))).isTrue();
        service.assertCalledOnceEach(100);
    }
}
