package io.clusterboost.steps;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Batch;
import io.clusterboost.writers.DataErrors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sets bad rows aside in the chunk's transaction, for one hold on one partition. A rollback ends the hold, so the
 * count that is kept here never runs ahead of what commits.
 */
final class RejectingScreen<I, O> implements Screen<I, O> {

    /**
     * How a bad row's traces are removed.
     *
     * @param sieve null if a failed write can be undone only with the whole chunk
     * @param processorLeavesTraces whether a processor that fails may have changed something that would commit
     * @param fenced whether a rollback undoes the writes
     */
    record Undoing<O>(@Nullable Sieve<O> sieve, boolean processorLeavesTraces, boolean fenced, Suspects suspects) {}

    private final Parts<I, O> parts;
    private final RejectPolicy policy;
    private final RejectStore store;
    private final int partition;
    private final Undoing<O> undoing;
    private final Suspects suspects;
    private final RejectDescriber describer;
    private final SortedMap<Integer, Rejection> pending = new TreeMap<>();
    private int processed;
    private long stored;
    private long storedElsewhere;

    RejectingScreen(
            Parts<I, O> parts, RejectPolicy policy, RejectStore store, Partition partition, Undoing<O> undoing) {
        this.parts = parts;
        this.policy = policy;
        this.store = store;
        this.partition = partition.number();
        this.undoing = undoing;
        this.suspects = undoing.suspects();
        this.describer = new RejectDescriber(policy.sensitive(), !parts.readsInTransaction());
        this.stored = partition.checkpoint().tally().rejected().total();
    }

    @Override
    public int mostRows() {
        return suspects.mostRows();
    }

    @Override
    public @Nullable O process(Batch<I> batch, int index) throws Exception {
        processed++;
        I item = batch.items().get(index);
        BadRow unreadable = item == null ? batch.badRows().get(index) : null;
        Rejection known = unreadable == null
                ? suspects.at(batch, index)
                : new Rejection(
                        describer.of(batch, index, unreadable),
                        () -> parts.listeners().rejectedInRead(unreadable));
        if (known != null) {
            setAside(index, known);
            return null;
        }
        try {
            return parts.process(item);
        } catch (Exception failure) {
            // A query flushes what earlier items have changed, so the database may be refusing any of them.
            boolean flushed = undoing.processorLeavesTraces() && canHalve(batch) && DataErrors.isAboutData(failure);
            if (flushed && processed > 1) {
                suspects.among(processed);
                throw new ChunkLoop.Interrupted();
            }
            if (!flushed && !policy.blamesRowInProcessor(failure)) {
                throw failure;
            }
            Rejection rejection = new Rejection(
                    describer.of(batch, index, Reject.Stage.PROCESS, failure),
                    () -> parts.listeners().rejectedInProcess(item, failure));
            if (undoing.processorLeavesTraces() && isResumable(batch)) {
                suspects.found(batch, index, rejection);
                throw new ChunkLoop.Interrupted();
            }
            setAside(index, rejection);
            return null;
        }
    }

    @Override
    public Map<Integer, Reject.Stage> write(Feed.Run<I> run, List<O> outputs, int[] origins) throws Exception {
        Sieve<O> sieve = undoing.sieve();
        processed = 0;
        writeOrRedo(run, sieve == null ? outputs : List.of());
        if (sieve != null) {
            sieve.write(
                    outputs,
                    (failure, at) ->
                            setAside(origins[at], refused(run.batch(), origins[at], outputs.get(at), failure)));
        }
        List<Rejection> rejections = List.copyOf(pending.values());
        store.add(partition, stored, rejections);
        rejections.forEach(rejection -> rejection.announcement().run());
        suspects.written(run.rows(), rejections);
        stored += rejections.size();
        Map<Integer, Reject.Stage> stages = new HashMap<>();
        pending.forEach(
                (index, rejection) -> stages.put(index, rejection.first().stage()));
        pending.clear();
        return stages;
    }

    private void writeOrRedo(Feed.Run<I> run, List<O> outputs) throws Exception {
        try {
            if (outputs.isEmpty()) {
                parts.flush();
            } else {
                parts.write(outputs);
            }
        } catch (Exception failure) {
            if (!policy.blamesRowInWriter(failure)) {
                throw failure;
            }
            if (!undoing.fenced() && policy.limit() > 0) {
                throw new IllegalStateException(
                        "The writer refused a row, which only a fenced step can set aside."
                                + " Name the writer's transactionManager(...).",
                        failure);
            }
            if (!canHalve(run.batch())) {
                throw failure;
            }
            if (run.rows() == 1) {
                suspects.found(
                        run.batch(),
                        run.from(),
                        refused(run.batch(), run.from(), outputs.isEmpty() ? null : outputs.get(0), failure));
            }
            suspects.among(run.rows());
            throw new ChunkLoop.Interrupted();
        }
    }

    private boolean canHalve(Batch<?> batch) {
        return undoing.fenced() && isResumable(batch);
    }

    /** Input with no positions is one transaction, which cannot be halved. */
    private static boolean isResumable(Batch<?> batch) {
        return !batch.items().isEmpty() && batch.positionAfter(batch.items().size() - 1) != null;
    }

    /** With no output, it was a change to the item itself that the database refused. */
    private Rejection refused(Batch<I> batch, int index, @Nullable O output, Exception failure) {
        I item = batch.items().get(index);
        Listeners<I, O> listeners = parts.listeners();
        return new Rejection(
                describer.of(batch, index, Reject.Stage.WRITE, failure),
                output == null
                        ? () -> listeners.rejectedInProcess(item, failure)
                        : () -> listeners.rejectedInWrite(output, failure));
    }

    /** Other partitions' open chunks are not seen, so the manager checks the limit again at the end. */
    private void setAside(int index, Rejection rejection) {
        if (pending.isEmpty() && policy.limit() > 0) {
            storedElsewhere = store.countOutside(partition);
        }
        pending.put(index, rejection);
        if (storedElsewhere + stored + pending.size() > policy.limit()) {
            throw policy.exceeded(
                    rejection.first().place() + ": " + rejection.first().reason());
        }
    }
}
