package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.writers.Sink;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.util.function.ThrowingConsumer;

/** The sinks of the runs that this node has managed, which the clean-up could not find if their job is no bean. Thread-safe. */
public final class KnownSinks {

    private record Known(Sink<?> sink, ThreadContext context) {}

    private final Map<String, Known> byRun = new ConcurrentHashMap<>();

    /** Call within the step's context. */
    public void add(String runId, Sink<?> sink) {
        byRun.put(runId, new Known(sink, ThreadContext.current()));
    }

    public Set<String> runs() {
        return new HashSet<>(byRun.keySet());
    }

    public void forget(Set<String> runIds) {
        byRun.keySet().removeAll(runIds);
    }

    /** False if the run's sink is not known here. */
    public boolean discard(String runId) {
        Known known = byRun.get(runId);
        return known != null && known.context().call(() -> discard(known.sink(), runId));
    }

    public static boolean discard(Sink<?> sink, String runId) {
        ThrowingConsumer.<String>of(sink::discard).accept(runId);
        return true;
    }
}
