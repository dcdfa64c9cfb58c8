package io.clusterboost.steps.internal.event;

import io.clusterboost.steps.internal.stage.CallFailure;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Waits for what a sender has returned. */
public final class Receipts {

    private static final Set<String> PUBLISHERS =
            Set.of("org.reactivestreams.Publisher", Flow.Publisher.class.getName());

    private Receipts() {}

    /** Throws what the delivery has failed with. Anything that is no future means that it is done. */
    public static void await(@Nullable Object receipt) throws Exception {
        try {
            if (receipt instanceof Future<?> future) {
                future.get();
            } else if (receipt instanceof CompletionStage<?> stage) {
                stage.toCompletableFuture().get();
            } else if (receipt != null && isPublisher(receipt.getClass())) {
                throw new CallFailure("it returned a Publisher, to which nobody subscribes. Return its toFuture()");
            }
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof Exception cause ? cause : failed;
        }
    }

    private static boolean isPublisher(@Nullable Class<?> type) {
        return type != null
                && (PUBLISHERS.contains(type.getName())
                        || isPublisher(type.getSuperclass())
                        || Stream.of(type.getInterfaces()).anyMatch(Receipts::isPublisher));
    }
}
