package io.clusterboost.batch;

import io.clusterboost.ignite.internal.serialization.Codec;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.spi.Directive;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A crew on another node: one long call that lasts as long as the crew, and a short one for each directive. */
final class RemoteCrew implements Crew {

    private final Function<Directive, CompletableFuture<Collection<Integer>>> directives;
    private final CompletableFuture<Collection<Reply>> call;
    private final CompletableFuture<Outcome> outcome;

    RemoteCrew(
            Codec codec,
            CompletableFuture<Collection<Reply>> call,
            Function<Directive, CompletableFuture<Collection<Integer>>> directives) {
        this.call = call;
        this.directives = directives;
        this.outcome = Reply.outcomeOf(call, codec);
    }

    @Override
    public CompletableFuture<Integer> direct(Directive directive) {
        return directives.apply(directive).thenApply(slots -> slots.iterator().next());
    }

    @Override
    public CompletableFuture<Outcome> outcome() {
        return outcome;
    }

    @Override
    public void abandon() {
        call.cancel(true);
    }
}
