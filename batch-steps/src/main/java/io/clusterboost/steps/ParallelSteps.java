package io.clusterboost.steps;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.RangeStatement;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.query.RangeSlice;
import io.clusterboost.steps.internal.call.CallStages;
import io.clusterboost.steps.internal.crew.StepServices;
import io.clusterboost.steps.internal.definition.Pipeline;
import io.clusterboost.steps.internal.definition.Total;
import io.clusterboost.steps.internal.output.NoOutput;
import io.clusterboost.steps.internal.output.Output;
import io.clusterboost.steps.internal.output.SinkOutput;
import io.clusterboost.steps.internal.output.StatementOutput;
import io.clusterboost.steps.internal.output.WriterOutput;
import io.clusterboost.steps.internal.partition.LocalPieces;
import io.clusterboost.steps.internal.stage.LookUpWork;
import io.clusterboost.steps.internal.stage.Stage;
import io.clusterboost.steps.internal.stock.Scopes;
import io.clusterboost.steps.internal.stock.StockSource;
import io.clusterboost.writers.Sink;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.util.Assert;

/** Builds {@link ParallelStep}s: name, source, any stages, writer, and then any options. */
public final class ParallelSteps {

    /** For a statement on live rows. PostgreSQL looks for deadlocks after a second, and might pick another victim. */
    private static final Duration LOCK_TIMEOUT = Duration.ofMillis(500);

    private final StepServices services;

    ParallelSteps(StepServices services) {
        this.services = services;
    }

    public Named named(String stepName) {
        Assert.hasText(stepName, "A step needs a name");
        return new Named(stepName);
    }

    /** A step that needs its source. */
    public final class Named {

        private final String name;

        private Named(String name) {
            this.name = name;
        }

        public <I> Reading<I, I> read(Source<I> source) {
            return read(job -> source);
        }

        /** Reads a source that depends on the job. Each node calls the function, and must get the same source. */
        public <I> Reading<I, I> read(Function<JobValues, ? extends Source<I>> source) {
            return new Reading<>(name, source, List.of(), List.of());
        }

        /** Reads any stock reader as one partition. Its state commits with each chunk. */
        public <I> Reading<I, I> read(ItemStreamReader<I> reader) {
            Semaphore inUse = new Semaphore(1);
            return read(job -> new StockSource<>(name, reader, inUse, false));
        }

        /** Runs a statement for each range of a table's keys, so that no row leaves the database. */
        public ParallelStepBuilder execute(RangeStatement statement) {
            return execute(job -> statement);
        }

        /** Runs a statement that depends on the job. Each node calls the function, and must get the same one. */
        public ParallelStepBuilder execute(Function<JobValues, RangeStatement> statement) {
            return this.<RangeSlice>read(statement)
                    .into(job -> new StatementOutput(statement.apply(job)))
                    .lockTimeout(LOCK_TIMEOUT);
        }
    }

    /** A step that needs its writer. It reads items of type {@code I} and so far yields items of type {@code O}. */
    public final class Reading<I, O> {

        private final String name;
        private final Function<JobValues, ? extends Source<I>> source;
        private final List<Function<JobValues, Stage>> stages;
        private final List<Total> totals;

        private Reading(
                String name,
                Function<JobValues, ? extends Source<I>> source,
                List<Function<JobValues, Stage>> stages,
                List<Total> totals) {
            this.name = name;
            this.source = source;
            this.stages = stages;
            this.totals = totals;
        }

        /**
         * Transforms each item; null filters it out. All workers of a node share the processor unless it is
         * step-scoped, and after a failure it may see an item again.
         */
        public <R> Reading<I, R> process(ItemProcessor<? super O, ? extends R> processor) {
            return then(job -> new Stage.Processing(processor, false));
        }

        /** As {@link #process}, with a processor that depends on the job. Each node calls the function for its own. */
        public <R> Reading<I, R> processWith(Function<JobValues, ItemProcessor<? super O, ? extends R>> processor) {
            return then(job -> new Stage.Processing(processor.apply(job), false));
        }

        /** Makes any number of items of each one. They commit together, and a bad one sets their whole row aside. */
        public <R> Reading<I, R> processMany(ItemProcessor<? super O, ? extends Iterable<? extends R>> processor) {
            return then(job -> new Stage.Processing(processor, true));
        }

        /**
         * Asks a service about each item; null filters it out. Many calls are in flight at once, outside any
         * transaction, so the function must be thread-safe. Its answer is kept until the row commits. The stages before
         * it run outside the transaction too.
         */
        public <R> Reading<I, R> call(ItemProcessor<? super O, ? extends R> function) {
            Stage stage = CallStages.plain(function);
            return then(job -> stage);
        }

        /** As {@link #call(ItemProcessor)}, with a key by which the service can recognize a repeat. */
        public <R> Reading<I, R> call(KeyedCall<? super O, ? extends R> function) {
            return then(job -> CallStages.keyed(function));
        }

        /** As {@link #call(ItemProcessor)} for up to this many items, which need one answer each, in their order. */
        public <R> Reading<I, R> callInBatches(int size, ItemProcessor<List<O>, ? extends List<? extends R>> function) {
            CallStages.requireNoState(function);
            return callInBatches(
                    size, (items, batch) -> Objects.requireNonNullElse(function.process(items), List.of()));
        }

        /** As {@link #callInBatches(int, ItemProcessor)}, with the items' keys and a way to reject one of them. */
        public <R> Reading<I, R> callInBatches(int size, BatchCall<O, ? extends R> function) {
            Stage stage = CallStages.batched(size, function);
            return then(job -> stage);
        }

        /**
         * Joins each item to the one row that has its key, with one query for a chunk. An item with no such row, or with
         * several, is a bad row. The database compares the keys, with the columns that {@link JdbcSource#key} names or
         * else with the table's own key.
         *
         * @param key gives a value, or a list or record of values for several columns. Null matches nothing.
         * @param join makes the next item; null filters it out
         */
        public <L, R> Reading<I, R> lookUp(
                Function<? super O, ? extends @Nullable Object> key,
                JdbcSource<L> rows,
                BiFunction<? super O, ? super L, ? extends @Nullable R> join) {
            return then(job -> LookUpWork.<O, L>ofOne(key, rows, join));
        }

        /** The same for rows that depend on the job. Each node calls the function, and must get the same source. */
        public <L, R> Reading<I, R> lookUp(
                Function<? super O, ? extends @Nullable Object> key,
                Function<JobValues, JdbcSource<L>> rows,
                BiFunction<? super O, ? super L, ? extends @Nullable R> join) {
            return then(job -> LookUpWork.<O, L>ofOne(key, rows.apply(job), join));
        }

        /** As {@code lookUp}, where the function decides what a missing row means. */
        public <L, R> Reading<I, R> lookUpOptional(
                Function<? super O, ? extends @Nullable Object> key,
                JdbcSource<L> rows,
                BiFunction<? super O, Optional<L>, ? extends @Nullable R> join) {
            return then(job -> LookUpWork.<O, L>ofOptional(key, rows, join));
        }

        /** The same for rows that depend on the job. Each node calls the function, and must get the same source. */
        public <L, R> Reading<I, R> lookUpOptional(
                Function<? super O, ? extends @Nullable Object> key,
                Function<JobValues, JdbcSource<L>> rows,
                BiFunction<? super O, Optional<L>, ? extends @Nullable R> join) {
            return then(job -> LookUpWork.<O, L>ofOptional(key, rows.apply(job), join));
        }

        /** As {@code lookUp}, for any number of rows. A table's come in the order of its own key. */
        public <L, R> Reading<I, R> lookUpAll(
                Function<? super O, ? extends @Nullable Object> key,
                JdbcSource<L> rows,
                BiFunction<? super O, List<L>, ? extends @Nullable R> join) {
            return then(job -> LookUpWork.<O, L>ofAll(key, rows, join));
        }

        /** The same for rows that depend on the job. Each node calls the function, and must get the same source. */
        public <L, R> Reading<I, R> lookUpAll(
                Function<? super O, ? extends @Nullable Object> key,
                Function<JobValues, JdbcSource<L>> rows,
                BiFunction<? super O, List<L>, ? extends @Nullable R> join) {
            return then(job -> LookUpWork.<O, L>ofAll(key, rows.apply(job), join));
        }

        <R> Reading<I, R> then(Function<JobValues, Stage> stage) {
            return new Reading<>(
                    name,
                    source,
                    Stream.concat(stages.stream(), Stream.of(stage)).toList(),
                    totals);
        }

        /**
         * Counts the items as they are at this point, less the rejects. The count commits with each chunk, and ends
         * up in the report and, as a {@code Long} under this name, in the job's execution context.
         */
        public Reading<I, O> count(String total) {
            return count(total, item -> true);
        }

        public Reading<I, O> count(String total, Predicate<? super O> which) {
            return keeping(total, true, item -> which.test(item) ? 1L : null);
        }

        /** As {@link #count(String)}, for an exact sum that ends up as a {@code BigDecimal}. Null adds nothing. */
        public Reading<I, O> sum(String total, Function<? super O, ? extends @Nullable Number> amount) {
            return keeping(total, false, amount);
        }

        public SendingStepBuilder<O> write(ItemWriter<? super O> writer) {
            return writeTo(job -> writer);
        }

        /** Writes to a target that depends on the job. Each node calls the function, and must get the same target. */
        public SendingStepBuilder<O> writeTo(Function<JobValues, ? extends ItemWriter<? super O>> writer) {
            return into(job -> new WriterOutput<>(writer.apply(job)));
        }

        /** Stages each chunk in a sink, such as a CSV file, which shows the result when all of it has committed. */
        public SendingStepBuilder<O> export(Sink<? super O> sink) {
            return exportTo(job -> sink);
        }

        /** Exports to a sink that depends on the job. Each node calls the function, and must get the same sink. */
        public SendingStepBuilder<O> exportTo(Function<JobValues, ? extends Sink<? super O>> sink) {
            return into(job -> new SinkOutput<>(Scopes.targetOf(sink.apply(job)), new LocalPieces()));
        }

        /** As {@link SendingStepBuilder#thenSend(Sender)}, with no table to write to. */
        public SendingStepBuilder<O> send(Sender<? super O> sender) {
            return into(job -> new NoOutput<>()).thenSend(sender);
        }

        /** As {@link #send(Sender)}, and waits for the future that the sender returns. */
        public SendingStepBuilder<O> send(AsyncSender<? super O> sender) {
            return send((Sender<? super O>) sender);
        }

        private SendingStepBuilder<O> into(Function<JobValues, Output<O>> writer) {
            return new SendingStepBuilder<>(name, new Pipeline<I, O>(source, stages, writer, totals), services);
        }

        @SuppressWarnings("unchecked") // A total is shown only the items of its own place among the stages.
        private Reading<I, O> keeping(
                String total, boolean isCount, Function<? super O, ? extends @Nullable Number> amount) {
            Assert.hasText(total, () -> "A total of step '%s' needs a name".formatted(name));
            Assert.isTrue(
                    totals.stream().noneMatch(other -> other.name().equals(total)),
                    () -> "Step '%s' has two totals named '%s'".formatted(name, total));
            Total added = new Total(total, isCount, stages.size(), item -> amount.apply((O) item));
            return new Reading<>(
                    name,
                    source,
                    stages,
                    Stream.concat(totals.stream(), Stream.of(added)).toList());
        }
    }
}
