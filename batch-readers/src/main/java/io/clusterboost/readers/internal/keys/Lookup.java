package io.clusterboost.readers.internal.keys;

import io.clusterboost.mapping.BadDataException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a table or query by many keys at once, for one execution of a step on one node. Thread-safe. */
public interface Lookup<T> {

    /**
     * What there is for one key.
     *
     * @param fault why the key is unfit, or one of its rows could not be read. It quotes no value.
     */
    record Found<T>(List<T> rows, @Nullable BadDataException fault) {}

    /** Checks the table or query, and gives the settings that every node must read it with. */
    String plan();

    /** What defines the rows, as the value of a term. */
    Object definition();

    /** Names the rows and the columns that keys are matched with, for messages. */
    String describe();

    /** One result for each key, in their order. A key of several columns is a list or a record. */
    List<Found<T>> find(String settings, List<@Nullable Object> keys);
}
