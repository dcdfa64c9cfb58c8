package io.clusterboost.batch.internal.table;

import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jdbc.internal.nodes.NodeRow;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.steps.internal.cluster.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;

/** The worker's end of the table: takes what is offered, passes directives on, and answers. For one thread. */
final class Inbox {

    private static final class Taken {
        final Work work;
        final Thread thread;
        final CompletableFuture<Outcome> outcome;
        long revision = -1;

        Taken(Work work, Thread thread, CompletableFuture<Outcome> outcome) {
            this.work = work;
            this.thread = thread;
            this.outcome = outcome;
        }
    }

    private final WorkTable table;
    private final NodeRegistry registry;
    private final Host host;
    private final Traces traces;
    private final Runnable wake;
    private final ThreadFactory threads = Loop.daemons("batch-work");
    private final Map<String, Taken> running = new HashMap<>();

    Inbox(WorkTable table, NodeRegistry registry, Host host, Traces traces, Runnable wake) {
        this.table = table;
        this.registry = registry;
        this.host = host;
        this.traces = traces;
        this.wake = wake;
    }

    /** Whether all that was taken is answered. */
    boolean isEmpty() {
        return running.isEmpty();
    }

    /** Takes in the rows that name this node. Work whose row has gone was given up by its manager. */
    void follow(Map<String, WorkRow> rows, boolean taking) {
        List.copyOf(running.keySet()).stream()
                .filter(id -> !rows.containsKey(id))
                .forEach(this::giveUp);
        for (WorkRow row : rows.values()) {
            Taken taken = running.get(row.id());
            if (isDead(row.managerId())) {
                giveUp(row.id());
                table.delete(row.id());
            } else if (taken != null) {
                tend(row, taken);
            } else if (taking && row.outcome() == null && table.take(row.id())) {
                start(row);
            }
        }
    }

    void close() {
        List.copyOf(running.keySet()).forEach(this::giveUp);
    }

    /** A manager that has just started may not have been read yet. */
    private boolean isDead(String managerId) {
        return registry.others().stream().noneMatch(row -> row.id().equals(managerId))
                && registry.table().find(managerId).map(NodeRow::dead).orElse(true);
    }

    private void start(WorkRow row) {
        Work work = row.work();
        if (work == null) {
            table.end(row.id(), new Outcome.Refused("its release does not know this kind of work", false));
            return;
        }
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        Thread thread = threads.newThread(() -> {
            outcome.complete(run(work, row.trace()));
            wake.run();
        });
        thread.start();
        running.put(row.id(), new Taken(work, thread, outcome));
    }

    private Outcome run(Work work, Map<String, String> trace) {
        try {
            return traces.within(trace, () -> host.run(work));
        } catch (RuntimeException | Error trouble) {
            return Outcome.Refused.by(trouble);
        }
    }

    private void tend(WorkRow row, Taken taken) {
        boolean ended = taken.outcome.isDone();
        // A stop is passed on again and again, as it can overtake the start.
        if (taken.revision != row.revision()
                || row.slots() == 0
                || row.directive().stop()) {
            int slots = host.direct(taken.work, row.directive());
            if (slots > 0) {
                taken.revision = row.revision();
            }
            if (slots > row.slots()) {
                table.ready(row.id(), slots);
            }
        }
        if (ended) {
            table.end(row.id(), taken.outcome.join());
            running.remove(row.id());
        }
    }

    private void giveUp(String id) {
        Taken taken = running.remove(id);
        if (taken != null) {
            taken.thread.interrupt();
        }
    }
}
