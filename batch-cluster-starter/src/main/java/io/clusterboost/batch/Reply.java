package io.clusterboost.batch;

import io.clusterboost.ignite.NodeLeftException;
import io.clusterboost.steps.internal.cluster.Outcome;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/** An {@link Outcome} on its way to the manager. */
record Reply(
        @Nullable String refusal,
        boolean byChoice,
        @Nullable CarriedFailure failure) {

    static Reply of(Outcome outcome) {
        if (outcome instanceof Outcome.Refused refused) {
            return new Reply(refused.reason(), refused.byChoice(), null);
        }
        return new Reply(
                null, false, outcome instanceof Outcome.Failed failed ? CarriedFailure.of(failed.cause()) : null);
    }

    /** Fails only if the node was lost. A node that answers with an error, as one without this module does, refuses. */
    static CompletableFuture<Outcome> outcomeOf(CompletableFuture<Collection<Reply>> call) {
        return call.handle((replies, error) -> {
            if (error == null) {
                return replies.iterator().next().outcome();
            }
            if (Stream.iterate(error, Objects::nonNull, Throwable::getCause)
                    .anyMatch(cause -> cause instanceof NodeLeftException || cause instanceof CancellationException)) {
                throw new CompletionException(error);
            }
            return Outcome.Refused.by(NestedExceptionUtils.getMostSpecificCause(error));
        });
    }

    private Outcome outcome() {
        if (refusal != null) {
            return new Outcome.Refused(refusal, byChoice);
        }
        return failure == null ? new Outcome.Stopped() : new Outcome.Failed(failure.restore());
    }
}
