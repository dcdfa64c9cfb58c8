package io.clusterboost.admin.internal.web;

import io.clusterboost.jdbc.internal.threads.Loop;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Asks whether a store answers. Callers share a question, so that an outage holds one thread for all pages. Thread-safe. */
public final class Probe {

    private static final long PATIENCE_MILLIS = 1500;

    private final String name;
    private final Supplier<Boolean> answers;
    private CompletableFuture<Boolean> asked = CompletableFuture.completedFuture(true);

    public Probe(String name, Supplier<Boolean> answers) {
        this.name = name;
        this.answers = answers;
    }

    /** Silence counts as no. */
    public synchronized CompletableFuture<Boolean> ask() {
        if (asked.isDone()) {
            asked = CompletableFuture.supplyAsync(
                    answers, task -> Loop.daemons(name).newThread(task).start());
        }
        return asked.copy().completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
    }
}
