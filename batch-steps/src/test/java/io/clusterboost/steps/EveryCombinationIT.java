package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.Combination.Change;
import io.clusterboost.steps.Combination.Input;
import io.clusterboost.steps.Combination.Interruption;
import io.clusterboost.steps.Combination.Line;
import io.clusterboost.steps.Combination.Mode;
import io.clusterboost.steps.Combination.Processor;
import io.clusterboost.steps.Combination.Result;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.core.scope.context.JobSynchronizationManager;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Every random step ends, with the result of one thread or with a refusal that it has earned. The properties
 * {@code test.combinations} and {@code test.firstSeed} choose the seeds.
 */
class EveryCombinationIT extends StepCases {

    private static final class Faulty extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private static final class Flaky extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    @TempDir
    Path folder;

    @Override
    StepRig newRig() {
        return new StepRig(TestDatabase.postgres(), List.of());
    }

    static Stream<Combination> combinations() {
        long first = Long.getLong("test.firstSeed", 1);
        return LongStream.range(first, first + Long.getLong("test.combinations", 60))
                .mapToObj(Combination::of);
    }

    @ParameterizedTest
    @MethodSource("combinations")
    void endsWithTheResultOfOneThreadOrARefusal(Combination plan) throws IOException {
        Trial trial = new Trial(plan);
        String target = trial.target();
        Mode mode = plan.mode();
        JobExecution run = trial.run(trial.step(target, mode).chunkSize(plan.chunkSize()));

        boolean restarts = trial.interrupted.get() && run.getStatus() != BatchStatus.COMPLETED;
        if (restarts) {
            String first = target;
            target = plan.change() == Change.TABLE ? trial.target() : target;
            mode = plan.modeAfterRestart();
            run = trial.run(trial.step(target, mode)
                    .chunkSize(plan.change() == Change.CHUNK_SIZE ? 7 : plan.chunkSize())
                    .sequential(job -> plan.change() == Change.SEQUENTIAL));
            if (run.getStatus() == BatchStatus.COMPLETED && !target.equals(first)) {
                assertThat(amountsIn(first)).as("the first target of " + plan).isEqualTo(plan.before());
            }
        }

        Optional<Result> expected = plan.onOneThread(mode);
        String failures = run.getAllFailureExceptions().toString();
        boolean refused = (restarts && plan.change() == Change.TABLE && failures.contains("table"))
                || (restarts && plan.change() == Change.MODE && failures.contains("mode"))
                || (plan.processor().compareTo(Processor.FOLDING) >= 0
                        && failures.contains("a later row may have been written"))
                || (plan.input() == Input.KEYLESS && plan.shape().calls() && failures.contains("a unique key"));
        assertThat(run.getStatus())
                .as(plan + " " + failures)
                .isEqualTo(refused || expected.isEmpty() ? BatchStatus.FAILED : BatchStatus.COMPLETED);
        if (run.getStatus() == BatchStatus.COMPLETED) {
            long rejected = rejectsOf(ParallelStepContract.stepOf(run)).size();
            assertThat(new Result(amountsIn(target), rig.rowsOf(trial.journal), rejected, Set.copyOf(trial.sent)))
                    .as(plan.toString())
                    .isEqualTo(expected.orElseThrow());
            trial.service.assertKeysAndItemsGoTogether();
            assertThat(trial.sent).as(plan.toString()).doesNotHaveDuplicates();
            // A step that finds that the order matters starts its workers again.
            boolean keepsKeys = plan.processor().compareTo(Processor.FOLDING) < 0 && !plan.twins();
            if (keepsKeys && plan.interruption() != Interruption.FAILURE) {
                assertThat(trial.service.repeated()).as(plan.toString()).isEmpty();
            }
        }
    }

    private Map<Integer, Integer> amountsIn(String table) {
        return rig
                .jdbc()
                .query("select id, amount from " + table, (row, number) -> Map.entry(row.getInt(1), row.getInt(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The tables and the job of one combination. */
    private final class Trial {

        final String journal = rig.newTable();
        final AtomicBoolean interrupted = new AtomicBoolean();
        final CountingService service = new CountingService();
        final Queue<Line> sent = new ConcurrentLinkedQueue<>();
        private final Combination plan;
        private final Source<Line> source;
        private final JdbcSource<Integer> knownLines;
        private final Set<Integer> tried = ConcurrentHashMap.newKeySet();

        Trial(Combination plan) throws IOException {
            this.plan = plan;
            this.knownLines = read.query(
                            "select n from generate_series(1, 1000) n where n not in (:unknown)", Integer.class)
                    .param(
                            "unknown",
                            Stream.concat(
                                            Stream.of(0),
                                            plan.lines().stream()
                                                    .filter(plan::isRejectedByStage)
                                                    .map(Line::line))
                                    .toList())
                    .key("n");
            List<String> rows = plan.lines().stream()
                    .map(line -> line.line() + "," + line.id() + "," + line.amount())
                    .toList();
            this.source = switch (plan.input()) {
                case TABLE_BY_ID -> paged(filled(rows, "id"));
                case TABLE_BY_LINE -> paged(filled(rows, "line"));
                case QUERY ->
                    read.query("select * from " + filled(rows, "line"), Line.class)
                            .key("line")
                            .cursor();
                case KEYLESS -> read.query("select * from " + filled(rows, "line") + " order by line", Line.class);
                case FILE ->
                    read.csv(
                            Files.writeString(
                                    folder.resolve(plan.seed() + ".csv"), "line,id,amount\n" + String.join("\n", rows)),
                            Line.class);
            };
        }

        /** Large pages come by binary COPY. */
        private Source<Line> paged(String table) {
            return plan.seed() % 2 == 0
                    ? read.table(table, Line.class)
                    : read.table(table, Line.class).pageSize(5000);
        }

        private String filled(List<String> rows, String key) {
            String table = table("line int, id int, amount int, primary key (" + key + ")");
            fill(table, rows.size(), n -> rows.get(n - 1));
            return table;
        }

        String target() {
            String table = table("id int primary key, amount int check (amount >= 0)");
            List<Integer> ids = List.copyOf(plan.before().keySet());
            fill(table, ids.size(), n -> ids.get(n - 1) + ", 0");
            return table;
        }

        ParallelStepBuilder step(String target, Mode mode) {
            TableWriter<Line> table = write.table(target, Line.class).without("line");
            ItemWriter<Line> writer = switch (mode) {
                case INSERT -> table;
                case UPSERT -> table.upsert();
                case IGNORE -> table.insertOrIgnore();
                case UPDATE -> table.update("amount");
            };
            ParallelSteps.Reading<Line, Line> reading = rig.steps.named("step").read(source);
            SendingStepBuilder<Line> writing =
                    (plan.twins() ? stages(reading).<Line>processMany(plan::withTwin) : stages(reading)).write(writer);
            ParallelStepBuilder step = sending(writing)
                    .partitions(4)
                    .rejectLimit(plan.rejects() ? 1000 : 0)
                    .rejectOn(Faulty.class)
                    .listener(new ItemWriteListener<Line>() {
                        @Override
                        public void beforeWrite(Chunk<? extends Line> lines) {
                            lines.forEach(Trial.this::interruptAt);
                        }
                    });
            return plan.flaky().isEmpty()
                    ? step
                    : step.retryPolicy(RetryPolicy.builder()
                            .includes(Flaky.class)
                            .delay(Duration.ZERO)
                            .build());
        }

        private ParallelSteps.Reading<Line, Line> stages(ParallelSteps.Reading<Line, Line> reading) {
            KeyedCall<Line, Line> call = (line, key) -> {
                service.note(line.line(), key);
                if (plan.isRejectedByStage(line)) {
                    throw new Faulty();
                }
                return line;
            };
            return switch (plan.shape()) {
                case PLAIN -> plan.processor() == Processor.NONE ? reading : reading.process(this::process);
                case CHAINED -> reading.process(this::process).process(line -> line);
                case LOOK_UP_AFTER ->
                    reading.process(this::process).lookUp(Line::line, knownLines, (line, found) -> line);
                case CALL_BEFORE -> reading.call(call).process(this::process);
                case CALL_AFTER -> reading.process(this::process).call(call);
                case BATCHES_BEFORE ->
                    reading.<Line>callInBatches(7, this::callBatch).process(this::process);
            };
        }

        private ParallelStepBuilder sending(SendingStepBuilder<Line> step) {
            return switch (plan.sends()) {
                case NOTHING -> step;
                case IN_NO_ORDER -> step.thenSend((line, key) -> sent.add(line));
                case IN_ORDER_OF_ID ->
                    step.thenSend((line, key) -> sent.add(line)).inOrderOf(Line::id);
            };
        }

        private List<Line> callBatch(List<Line> lines, CallBatch<Line> batch) {
            for (int index = 0; index < lines.size(); index++) {
                service.note(lines.get(index).line(), batch.keys().get(index));
                if (plan.isRejectedByStage(lines.get(index))) {
                    batch.reject(index, "refused");
                }
            }
            return lines;
        }

        JobExecution run(ParallelStepBuilder step) {
            return rig.run(rig.job("job" + plan.seed(), step.build()), new JobParameters());
        }

        private Line process(Line line) {
            if (!plan.journals()) {
                return failOrProcess(line);
            }
            return new TransactionTemplate(rig.context.getBean(PlatformTransactionManager.class)).execute(status -> {
                rig.jdbc().update("insert into " + journal + " values (?)", line.line());
                return failOrProcess(line);
            });
        }

        private Line failOrProcess(Line line) {
            if (plan.flaky().contains(line.line()) && tried.add(line.line())) {
                throw new Flaky();
            }
            if (plan.faulty().contains(line.line())) {
                throw new Faulty();
            }
            return plan.process(line);
        }

        private void interruptAt(Line line) {
            if (plan.interruption() == Interruption.NONE
                    || line.line() < plan.interruptedAt()
                    || interrupted.getAndSet(true)) {
                return;
            }
            if (plan.interruption() == Interruption.FAILURE) {
                throw new IllegalStateException("interrupted");
            }
            JobSynchronizationManager.getContext()
                    .getJobExecution()
                    .getStepExecutions()
                    .forEach(StepExecution::setTerminateOnly);
        }
    }
}
