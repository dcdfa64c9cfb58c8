package io.clusterboost.steps.internal.call;

import io.clusterboost.steps.internal.stage.Item;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call through all its tries. {@link Caller} guards it until it has ended, and then hands it back. */
final class PendingCall {

    final Object asker;
    final int stage;
    final List<Item> asked;
    final Consumer<PendingCall> onEnd;

    int tries;
    long dueNanos;
    CallRetries.@Nullable History failures;

    /** The items of the last try. */
    List<Item> answered = List.of();

    @Nullable
    Throwable failure;

    PendingCall(Object asker, int stage, List<Item> asked, Consumer<PendingCall> onEnd) {
        this.asker = asker;
        this.stage = stage;
        this.asked = asked;
        this.onEnd = onEnd;
    }
}
