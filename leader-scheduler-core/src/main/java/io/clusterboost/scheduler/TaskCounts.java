package io.clusterboost.scheduler;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** What has happened to one task on this node. */
final class TaskCounts {

    final AtomicLong started = new AtomicLong();
    final AtomicLong latenessMillis = new AtomicLong();
    final AtomicLong dropped = new AtomicLong();
    private final Map<Outcome, AtomicLong> ended = new ConcurrentHashMap<>();

    AtomicLong ended(Outcome outcome) {
        return ended.computeIfAbsent(outcome, first -> new AtomicLong());
    }
}
