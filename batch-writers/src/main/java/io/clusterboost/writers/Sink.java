package io.clusterboost.writers;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * A target that nobody sees until it is complete. A parallel step has the workers of all nodes stage its chunks, and then
 * has its manager publish them. Since nothing shows before that, a restart with other {@link #terms} starts over as a new
 * run. A sink is an immutable description, which every node builds for itself and calls from many threads.
 */
public interface Sink<T> {

    /**
     * Readies the sink for a run, and fails now for what would otherwise show only after all the work. The manager calls
     * it before the workers start, and again at each restart.
     *
     * @param run the run's id, a UUID that lasts through restarts
     */
    default void prepare(String run) throws Exception {}

    /**
     * Stages some items within the chunk's transaction, and returns the bytes that {@link #publish} is to get for them.
     * The bytes commit with the checkpoint, as does what the sink writes to its {@link #dataSource}. A call may belong to
     * a chunk that never commits, so anything that is staged elsewhere needs a name of its own, which the bytes then hold.
     *
     * @return the items themselves in some format, a reference to them, or an empty array
     * @throws BadItemException if an item's data is at fault
     */
    byte[] stage(String run, List<? extends T> items) throws Exception;

    /**
     * Shows the result, all at once. The manager calls it when every chunk has committed. After a failure or a crash a
     * restart calls it again with the same chunks, unless {@link Publication#once} has committed. Chunks that were in the
     * {@link #scratchFolder} are staged anew, from the source as it is by then.
     */
    void publish(Publication publication) throws Exception;

    /**
     * Removes whatever is still staged for a run that can never go on, published or not. Some node calls it after the job
     * instance has completed or been abandoned, and may call it again. The step removes the staged bytes itself.
     */
    default void discard(String run) throws Exception {}

    /** What decides how items are staged, beside the sink's class. Chunks of different terms are never published together. */
    default Terms terms() {
        return Terms.NONE;
    }

    /** The database that the sink writes to, which then holds the checkpoints. Default: the application's own. */
    default Optional<DataSource> dataSource() {
        return Optional.empty();
    }

    /** The names and types that a source should give its untyped rows, in a step with no processor. */
    default List<Column> columns() {
        return List.of();
    }

    /** This sink for a step with no processor, whose source has these keys in its map rows. */
    default Sink<T> shapedFor(Supplier<List<String>> names) {
        return this;
    }

    /**
     * A folder on this node's disk for the staged bytes, if it does no harm when a restart stages them all again. The step
     * then spares them the trip through the database where that costs it no progress.
     */
    default Optional<Path> scratchFolder() {
        return Optional.empty();
    }

    /** How this thread has just staged the run's items, in words that follow "written by" in the report. */
    default String routeOf(String run) {
        return "";
    }
}
