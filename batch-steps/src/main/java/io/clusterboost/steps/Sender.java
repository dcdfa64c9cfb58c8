package io.clusterboost.steps;

import java.io.Serializable;

/**
 * Delivers an item whose chunk has committed, and returns once the receiver has it. Many threads call it at once, and
 * after a crash it may get an item again.
 *
 * <p>A sender is never serialized. It is {@code Serializable} because only such a lambda tells its parameter's class,
 * which the stored items are read back as.
 */
@FunctionalInterface
public interface Sender<T> extends Serializable {

    /** The key is a UUID that is the same whenever this item is sent in this job instance, on any node. */
    void send(T item, String key) throws Exception;
}
