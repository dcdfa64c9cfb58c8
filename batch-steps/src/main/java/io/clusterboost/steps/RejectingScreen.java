package io.clusterboost.steps;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Batch;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sets bad rows aside in the chunk's transaction, for one hold on one partition. A rollback ends the hold, so the
 * count that is kept here never runs ahead of what commits.
 */
final class RejectingScreen<I, O> implements Screen<I, O> {

    private final Parts<I, O> parts;
    private final RejectPolicy policy;
    private final RejectStore store;
    private final int partition;
    private final Sieve<O> sieve;
    private final Evidence evidence;
    private final SortedMap<Integer, Reject> pending = new TreeMap<>();
    private long stored;
    private long storedElsewhere;

    RejectingScreen(Parts<I, O> parts, RejectPolicy policy, RejectStore store, Partition partition, Sieve<O> sieve) {
        this.parts = parts;
        this.policy = policy;
        this.store = store;
        this.partition = partition.number();
        this.sieve = sieve;
        this.evidence = new Evidence(policy.sensitive());
        this.stored = partition.checkpoint().tally().rejected().total();
    }

    @Override
    public @Nullable O process(Batch<I> batch, int index) throws Exception {
        I item = batch.items().get(index);
        BadRow unreadable = item == null ? batch.badRows().get(index) : null;
        if (unreadable != null) {
            setAside(index, evidence.of(batch, index, unreadable));
            return null;
        }
        try {
            return parts.process(item);
        } catch (Exception failure) {
            if (!policy.blamesRowInProcessor(failure)) {
                throw failure;
            }
            setAside(index, evidence.of(batch, index, Reject.Stage.PROCESS, failure));
            return null;
        }
    }

    @Override
    public RejectCounts write(Batch<I> batch, List<O> outputs, int[] origins) throws Exception {
        sieve.write(
                outputs,
                (failure, at) -> setAside(origins[at], evidence.of(batch, origins[at], Reject.Stage.WRITE, failure)));

        List<Reject> rejects = List.copyOf(pending.values());
        store.add(partition, stored, rejects);
        stored += rejects.size();
        pending.clear();
        return rejects.stream()
                .map(each -> RejectCounts.one(each.stage()))
                .reduce(RejectCounts.NONE, RejectCounts::plus);
    }

    /** Other partitions' open chunks are not seen, so the manager checks the limit again at the end. */
    private void setAside(int index, Reject reject) {
        if (pending.isEmpty() && policy.limit() > 0) {
            storedElsewhere = store.countOutside(partition);
        }
        pending.put(index, reject);
        if (storedElsewhere + stored + pending.size() > policy.limit()) {
            throw policy.exceeded(reject.place() + ": " + reject.reason());
        }
    }
}
