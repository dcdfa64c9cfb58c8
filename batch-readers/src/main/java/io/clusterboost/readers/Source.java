package io.clusterboost.readers;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.readers.internal.page.Sizes;
import io.clusterboost.readers.internal.stock.SourceReader;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.Optional;
import org.springframework.batch.infrastructure.item.ItemStreamReader;

/**
 * Input that can be divided into ranges and read from any position in them. A source is an immutable description,
 * which every node builds for itself; the text in a {@link Plan} is all that travels between nodes and restarts.
 */
public interface Source<T> {

    /** Names the input, for messages. */
    String describe();

    /**
     * Divides the input once. Small input gets fewer ranges than were asked for, and empty input may get none.
     *
     * @param fewestRows how few rows are worth a range of their own
     */
    Plan plan(int partitions, long fewestRows);

    /** As {@link #plan(int, long)}, with the source's own idea of how few that is. */
    default Plan plan(int partitions) {
        return plan(partitions, Sizes.FEWEST_ROWS);
    }

    /** Why this node cannot read what was planned, such as a missing or changed file; empty if it can. */
    default Optional<String> obstacle(String settings) {
        return Optional.empty();
    }

    /**
     * What decides which items this source gives. A node or a restart that states other terms does not go on with the
     * run. It is asked only where there is no {@link #obstacle}.
     */
    default Terms terms(String settings) {
        return Terms.NONE;
    }

    /** Starts reading after the range's start. */
    Cursor<T> open(String settings, Range range);

    /** As {@link #open}, but a row whose data is at fault is one of {@link Page#badRows} and not an exception. */
    default Cursor<T> openKeepingBadRows(String settings, Range range) {
        return open(settings, range);
    }

    /**
     * Finds a position that halves the range, at a cost that is bounded by {@code keepAtMost}.
     *
     * @param keepAtLeast each half should have about this many rows, or the range is not worth splitting
     * @param keepAtMost where the range is longer than twice this, the first part gets about this many rows
     * @return a position that serves as the first part's end and the second part's start
     */
    default Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        return Optional.empty();
    }

    /** The keys of this source's map rows, in order; empty where they are not known before reading. */
    default List<String> names() {
        return List.of();
    }

    /** This source, giving its untyped rows the names and types of the columns that they are written to. */
    default Source<T> shapedFor(List<Column> target) {
        return this;
    }

    /**
     * A new reader for a stock step. It restarts after the last committed item, and reads on after a bad row, so the
     * step's skip policy applies. Several threads may call it, but a restart is exact only if chunks commit in order.
     */
    default ItemStreamReader<T> reader() {
        return new SourceReader<>(this, describe(), 0, 0, ObservationRegistry.NOOP);
    }

    /** What the library's own sources tell a step beyond this contract. Do not override it. */
    default SourceTraits<T> traits() {
        return () -> this;
    }
}
