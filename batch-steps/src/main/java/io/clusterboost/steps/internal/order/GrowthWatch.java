package io.clusterboost.steps.internal.order;

import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.steps.internal.chunk.RangeReader;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.JdbcPartitionStore;
import io.clusterboost.steps.internal.partition.Partition;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.springframework.util.Assert;

/**
 * Refuses a chunk that adds entities among those that the step has yet to read, for one hold on one partition. Entities
 * cannot be read in one pass, and the id of a new one is often not known before it is written, so this counts.
 */
public final class GrowthWatch {

    private final BoundStep<?, ?> step;
    private final String settings;
    private final JdbcPartitionStore store;
    private final int partition;
    private final SourceTraits<?> live;
    private final boolean insertsIntoSource;

    /** @param keepsKeys whether each row is known to be written under the key that it was read with */
    GrowthWatch(BoundStep<?, ?> step, String settings, JdbcPartitionStore store, int partition, boolean keepsKeys) {
        this.step = step;
        this.settings = settings;
        this.store = store;
        this.partition = partition;
        this.live = step.source().traits();
        this.insertsIntoSource = step.orderNeeds().footprints().stream()
                .filter(footprint -> footprint.inserts() && (footprint.key().isEmpty() || !keepsKeys))
                .anyMatch(footprint -> live.mayGrowWith(footprint.table()));
    }

    /**
     * Writes, and fails if that has added to what is still unread.
     *
     * @param origins for each output, the index of its item in the batch
     */
    public int around(RangeReader.Slice<?> rows, List<?> outputs, int[] origins, Callable<Integer> write)
            throws Exception {
        if (outputs.isEmpty() || !live.readsInTransaction()) {
            return write.call();
        }
        List<?> items = rows.batch().items();
        if (!insertsIntoSource
                && IntStream.range(0, outputs.size())
                        .noneMatch(at -> live.mayGrowBy(items.get(origins[at]), outputs.get(at)))) {
            return write.call();
        }
        if (!live.joinsTransaction()) {
            Assert.state(
                    !live.mayBeIn(step.target().sql().dataSource()),
                    () ->
                            ("Step '%s' adds to the %s entities that it reads, but reads them outside its transaction, so it"
                                            + " could read its own writes unnoticed. Name their JpaTransactionManager on the step.")
                                    .formatted(
                                            step.definition().name(),
                                            step.source().describe()));
            return write.call();
        }
        Range unread = unreadAfter(rows);
        long before = live.count(settings, unread);
        int refused = write.call();
        if (live.count(settings, unread) > before) {
            throw new IllegalStateException(
                    ("Step '%s' adds to the %s entities that it has yet to read, so it would read its own writes."
                                    + " Leave the new ones out with where(...), or read their table with read.table(...).")
                            .formatted(step.definition().name(), step.source().describe()));
        }
        return refused;
    }

    private Range unreadAfter(RangeReader.Slice<?> rows) {
        List<Partition> all = Partition.inOrderOfInput(store.all());
        Partition first = all.stream()
                .filter(each -> each.state() != Partition.State.DONE)
                .findFirst()
                // The last chunk has marked its partition as done before it writes.
                .or(() -> store.find(partition))
                .orElseThrow();
        return new Range(
                first.number() == partition
                        ? rows.position()
                        : first.checkpoint().range().after(),
                all.get(all.size() - 1).checkpoint().range().through());
    }
}
