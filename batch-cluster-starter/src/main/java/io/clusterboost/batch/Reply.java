package io.clusterboost.batch;

import io.clusterboost.ignite.NodeLeftException;
import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.steps.internal.cluster.Outcome;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/**
 * An {@link Outcome} on its way to the manager.
 *
 * @param orderOf the table, for {@link Outcome.OutOfOrder}. Release 0.1.0 sees only the failure that gives the reason.
 */
record Reply(
        @Nullable String refusal,
        boolean byChoice,
        @Nullable CarriedFailure failure,
        @Nullable String orderOf,
        boolean ownSource,
        @Nullable String snapshotLost) {

    static Reply of(Outcome outcome, Codec codec) {
        if (outcome instanceof Outcome.Refused refused) {
            return new Reply(refused.reason(), refused.byChoice(), null, null, false, null);
        }
        if (outcome instanceof Outcome.OutOfOrder order) {
            return new Reply(
                    null, false, new CarriedFailure(null, order.reason()), order.table(), order.ownSource(), null);
        }
        if (outcome instanceof Outcome.SnapshotLost lost) {
            return new Reply(null, false, null, null, false, lost.reason());
        }
        return new Reply(
                null,
                false,
                outcome instanceof Outcome.Failed failed ? CarriedFailure.of(failed.cause(), codec) : null,
                null,
                false,
                null);
    }

    /** Fails only if the node was lost. A node that answers with an error, as one without this module does, refuses. */
    static CompletableFuture<Outcome> outcomeOf(CompletableFuture<Collection<Reply>> call, Codec codec) {
        return call.handle((replies, error) -> {
            if (error == null) {
                return replies.iterator().next().outcome(codec);
            }
            if (Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                    .anyMatch(cause -> cause instanceof NodeLeftException || cause instanceof CancellationException)) {
                throw new CompletionException(error);
            }
            return Outcome.Refused.by(NestedExceptionUtils.getMostSpecificCause(error));
        });
    }

    private Outcome outcome(Codec codec) {
        if (refusal != null) {
            return new Outcome.Refused(refusal, byChoice);
        }
        if (snapshotLost != null) {
            return new Outcome.SnapshotLost(snapshotLost);
        }
        if (failure == null) {
            return new Outcome.Stopped();
        }
        return orderOf == null
                ? new Outcome.Failed(failure.restore(codec))
                : new Outcome.OutOfOrder(failure.trace(), orderOf, ownSource);
    }
}
