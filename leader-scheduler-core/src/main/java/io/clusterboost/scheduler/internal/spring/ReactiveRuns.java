package io.clusterboost.scheduler.internal.spring;

import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.fires.Ticket;
import io.clusterboost.scheduler.internal.support.PrivateFields;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/**
 * Lets the run of a reactive {@code @Scheduled} method last until its publisher ends. Spring only subscribes, and logs a
 * failure without passing it on.
 */
final class ReactiveRuns implements Ticket.Body<CompletionStage<Outcome>, RuntimeException> {

    private final Runnable task;

    /** The runs of a task do not overlap, and Spring subscribes before it returns. */
    private volatile CompletableFuture<Outcome> latest = new CompletableFuture<>();

    ReactiveRuns(Runnable task) {
        this.task = task;
        Runnable subscribing = TaskSource.unwrap(task);
        Publisher<?> publisher = PrivateFields.read(subscribing, "publisher", Publisher.class);
        PrivateFields.write(subscribing, "publisher", Publisher.class, Flux.defer(() -> watched(publisher, latest)));
    }

    @Override
    public CompletionStage<Outcome> run(Fire fire) {
        CompletableFuture<Outcome> end = new CompletableFuture<>();
        latest = end;
        task.run();
        return end;
    }

    private static Flux<?> watched(Publisher<?> publisher, CompletableFuture<Outcome> end) {
        return Flux.from(publisher)
                .doOnComplete(() -> end.complete(Outcome.SUCCEEDED))
                .doOnError(end::completeExceptionally)
                .doOnCancel(() -> end.complete(Outcome.CUT_SHORT));
    }
}
