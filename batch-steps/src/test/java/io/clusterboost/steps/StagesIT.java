package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.steps.internal.stage.Item;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.listener.ItemProcessListener;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.util.Assert;

class StagesIT extends StepCases {

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of());
    }

    @Test
    void processorsChainAndTotalsSeeTheItemsAtTheirOwnPoint() {
        String table = rig.newTable();
        Job job = job(numbers(10)
                .count("read")
                .processMany(n -> List.of(n, 100 + n))
                .count("doubled")
                .process(n -> n % 2 == 0 ? n : null)
                .sum("even", n -> n)
                .processWith(values -> n -> new Row(n + (int) values.getLong("offset")))
                .write(rig.into(table))
                .build());

        JobExecution run =
                rig.run(job, new JobParametersBuilder().addLong("offset", 1L).toJobParameters());

        assertThat(rig.rowsOf(table)).containsExactly(3, 5, 7, 9, 11, 103, 105, 107, 109, 111);
        assertThat(run.getExecutionContext().toMap())
                .containsEntry("read", 10L)
                .containsEntry("doubled", 20L)
                .containsEntry("even", new BigDecimal(560));
    }

    @Test
    void anOutputThatIsRefusedTakesTheOthersOfItsLineWithIt(@TempDir Path folder) throws IOException {
        String table = table("n int primary key check (n <> 22)");
        Path file = Files.writeString(folder.resolve("in.csv"), "n\n1\n2\n3\n");

        // The third line has a key that only the second line's first output had.
        StepExecution step = completes(rig.steps
                .named("step")
                .read(read.csv(file, Row.class))
                .processMany(row -> List.of(new Row(Math.min(2, row.n())), new Row(20 + row.n())))
                .write(rig.into(table))
                .sequential()
                .rejectLimit(5)
                .build());

        assertThat(rig.rowsOf(table)).containsExactly(1, 2, 21, 23);
        assertThat(step.getWriteCount()).isEqualTo(4);
        assertThat(rejectsOf(step))
                .singleElement()
                .satisfies(reject -> assertThat(reject.place()).endsWith("in.csv, line 3"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowThatALaterStageRejectsLeavesNoTraceOfAnEarlierOne(boolean resumable) {
        String journal = rig.newTable();
        String table = rig.newTable();

        StepExecution step = completes(rig.steps
                .named("step")
                .read(new Numbers(6, resumable))
                .process(n -> rig.jdbc().update("insert into " + journal + " values (?)", n) * n)
                .<Integer>then(bulk(item -> item.reject(new BadDataException("unknown")), 2))
                .process(n -> {
                    if (n == 5) {
                        throw new BadDataException("five");
                    }
                    return new Row(n);
                })
                .write(rig.into(table))
                .rejectLimit(5)
                .build());

        assertThat(rig.rowsOf(table)).isEqualTo(rig.rowsOf(journal)).containsExactly(1, 3, 4, 6);
        assertThat(rejectsOf(step)).extracting(Reject::place).containsExactlyInAnyOrder("number 2", "number 5");
    }

    @Test
    void withoutARejectLimitARejectedItemFailsTheStepAndIsNamed() {
        assertThat(failureOf(numbers(6)
                        .then(bulk(item -> item.reject(new BadDataException("unknown")), 2))
                        .write(items -> {})
                        .build()))
                .contains("number 2: unknown");
    }

    @Test
    void aBulkStageSeesAWholeChunkAtOnce() {
        List<Integer> sizes = new ArrayList<>();

        completes(numbers(25)
                .then(job -> new Stage.Bulk("look", items -> sizes.add(items.size())))
                .write(items -> {})
                .sequential()
                .chunkSize(10)
                .build());

        assertThat(sizes).containsExactly(10, 10, 5);
    }

    @Test
    void aProcessListenerHearsOfARowOnceAndOfEachOfItsOutputs() {
        List<String> heard = new ArrayList<>();

        completes(numbers(2)
                .processMany(n -> Collections.nCopies(2 * n - 2, n))
                .<Integer>then(bulk(item -> {}, 0))
                .process(n -> n * 10)
                .write(items -> {})
                .sequential()
                .listener(new ItemProcessListener<Integer, Integer>() {
                    @Override
                    public void beforeProcess(Integer input) {
                        heard.add("before " + input);
                    }

                    @Override
                    public void afterProcess(Integer input, Integer output) {
                        heard.add(input + " gave " + output);
                    }
                })
                .build());

        assertThat(heard).containsExactly("before 1", "before 2", "1 gave null", "2 gave 20", "2 gave 20");
    }

    @Test
    void anItemKeepsItsKeyUnderANewPlanAndSharesItWithNoOther() {
        String source = table("n int primary key");
        fill(source, 3, n -> "" + 2 * n);
        Map<String, Set<Object>> itemsByKey = new ConcurrentHashMap<>();
        AtomicBoolean fails = new AtomicBoolean(true);
        Job job = job(rig.steps
                .named("step")
                .read(read.table(source, Row.class))
                .processMany(row -> List.of(row.n() + "a", row.n() + "b"))
                .then(values -> new Stage.Bulk("look", items -> {
                    items.forEach(item -> itemsByKey
                            .computeIfAbsent(item.key(), key -> new HashSet<>())
                            .add(item.value()));
                    Assert.state(!fails.getAndSet(false), "The first try fails");
                }))
                .write(items -> {})
                .build());
        failureOf(job);
        rig.database.execute("insert into " + source + " values (1)");

        completes(job);
        assertThat(itemsByKey.values())
                .hasSize(8)
                .allSatisfy(items -> assertThat(items).hasSize(1));

        rig.run(job, new JobParametersBuilder().addLong("instance", 2L).toJobParameters());
        assertThat(itemsByKey).hasSize(16);
    }

    private ParallelSteps.Reading<Integer, Integer> numbers(int count) {
        return rig.steps.named("step").read(Numbers.upTo(count));
    }

    /** Passes every item on, but for one. */
    private static Function<JobValues, Stage> bulk(Consumer<Item> special, int value) {
        return job -> new Stage.Bulk(
                "look",
                items -> items.forEach(item -> {
                    item.answer(item.value());
                    if (item.value().equals(value)) {
                        special.accept(item);
                    }
                }));
    }
}
