package io.clusterboost.steps;

import io.clusterboost.steps.internal.event.Receipts;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A sender that returns something. If that is a {@link Future} or a {@link CompletionStage}, the item counts as
 * delivered when it completes. Java takes any lambda that is one expression for this kind, so no future goes unseen.
 */
@FunctionalInterface
public interface AsyncSender<T> extends Sender<T> {

    /** Begins the delivery. */
    @Nullable
    Object start(T item, String key) throws Exception;

    @Override
    @SuppressWarnings("FunctionalInterfaceMethodChanged") // Waiting is the point.
    default void send(T item, String key) throws Exception {
        Receipts.await(start(item, key));
    }
}
