package io.clusterboost.steps.internal.flow;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Page;
import io.clusterboost.steps.Reject;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.definition.Listeners;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.reject.RejectDescriber;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import io.clusterboost.steps.internal.reject.RejectStore;
import io.clusterboost.steps.internal.reject.Rejection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Collects a chunk's bad rows and stores them in its transaction, for one hold on one partition. A rollback ends the
 * hold, so the count that is kept here never runs ahead of what commits.
 */
final class ChunkRejects<I, O> {

    private final RejectPolicy policy;
    private final boolean forSink;
    private final RejectStore store;
    private final int partition;
    private final Listeners<I, O> listeners;
    private final RejectDescriber describer;
    private final SortedMap<Integer, Rejection> pending = new TreeMap<>();
    private long stored;
    private long storedElsewhere;

    ChunkRejects(BoundStep<I, O> step, RejectStore store, Partition partition, UserCode<I, O> code) {
        this.policy = step.rejects();
        this.forSink = step.writer().sink().isPresent();
        this.store = store;
        this.partition = partition.number();
        this.listeners = code.listeners();
        this.describer = new RejectDescriber(policy.sensitive(), !code.readsInTransaction());
        this.stored = partition.checkpoint().tally().rejected().total();
    }

    Rejection inRead(Page<I> batch, int index, BadRow row) {
        return new Rejection(
                describer.of(batch, index, row), valuesOf(batch, index), () -> listeners.rejectedInRead(row));
    }

    Rejection inProcess(Page<I> batch, int index, Exception failure) {
        I item = batch.items().get(index);
        return new Rejection(
                describer.of(batch, index, Reject.Stage.PROCESS, failure),
                valuesOf(batch, index),
                () -> listeners.rejectedInProcess(item, failure));
    }

    /** With no output, it was a change to the item itself that the database refused. */
    Rejection inWrite(Page<I> batch, int index, @Nullable O output, Exception failure) {
        I item = batch.items().get(index);
        return new Rejection(
                describer.of(batch, index, Reject.Stage.WRITE, failure),
                valuesOf(batch, index),
                output == null
                        ? () -> listeners.rejectedInProcess(item, failure)
                        : () -> listeners.rejectedInWrite(output, failure));
    }

    private List<Map<String, @Nullable String>> valuesOf(Page<I> batch, int index) {
        return forSink ? describer.valuesOf(batch, index) : List.of();
    }

    /** Other partitions' open chunks are not seen, so the manager checks the limit again at the end. */
    void add(int index, Rejection rejection) {
        if (pending.isEmpty() && policy.limit() > 0) {
            storedElsewhere = store.countOutside(partition);
        }
        pending.put(index, rejection);
        if (storedElsewhere + stored + pending.size() > policy.limit()) {
            throw policy.exceeded(rejection.summary());
        }
    }

    /** Stores what was added, tells the listeners, and returns the stages by index in the batch. */
    Map<Integer, Reject.Stage> store() {
        List<Rejection> rejections = List.copyOf(pending.values());
        store.add(partition, stored, rejections);
        rejections.forEach(rejection -> rejection.announcement().run());
        stored += rejections.size();
        Map<Integer, Reject.Stage> stages = new HashMap<>();
        pending.forEach(
                (index, rejection) -> stages.put(index, rejection.first().stage()));
        pending.clear();
        return stages;
    }
}
