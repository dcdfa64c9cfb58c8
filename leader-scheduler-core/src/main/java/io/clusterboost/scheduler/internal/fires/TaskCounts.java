package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.Outcome;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What has happened to one task on this node. */
public final class TaskCounts {

    public final AtomicLong started = new AtomicLong();
    public final AtomicLong latenessMillis = new AtomicLong();
    public final AtomicLong dropped = new AtomicLong();
    private final Map<Outcome, AtomicLong> ended = new ConcurrentHashMap<>();

    public AtomicLong ended(Outcome outcome) {
        return ended.computeIfAbsent(outcome, first -> new AtomicLong());
    }
}
