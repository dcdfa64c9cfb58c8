package io.clusterboost.scheduler.internal.store;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Versioned text beside the lease: one entry a task, and one control for the cluster. The store only compares and
 * sets; what may be written is decided by its callers. Thread-safe. An outage is a {@code DataAccessException},
 * after which a write may have happened, or may happen yet.
 */
public interface FireStore {

    /** The version of an entry that does not exist. */
    long ABSENT = -1;

    record Entry(String key, long version, String text) {}

    /** Any change that the leader must read raises the revision. */
    record Control(long revision, long pausedUntil) {}

    /** What must be current for a leader's write to succeed. */
    record Fence(long term, long revision) {}

    /** The store's clock in milliseconds, from memory. */
    long now();

    /** False until this node has first reached the store. The election says why, so others need not try and complain. */
    default boolean isOpen() {
        return true;
    }

    Control control();

    /** Sets the pause and raises the revision, if that is still the given one. */
    boolean replace(Control next);

    List<Entry> readAll();

    List<Entry> read(List<String> keys);

    /**
     * Stores each entry whose version is still the given one, and raises that version by one.
     *
     * @return false if any was refused; others may have been stored
     */
    boolean write(List<Entry> entries, @Nullable Fence fence);

    void delete(Entry entry);

    Set<NodeId> liveNodes();
}
