package io.clusterboost.steps.internal.send;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The events that are in memory, and which of them may leave next. One with an order key waits until the one before it
 * is {@link #removed}, so that not even a crash can send an earlier event after a later one. Not thread-safe.
 */
final class Backlog {

    /** @param orderKey null if it may leave at any time */
    record Event(
            long number, String key, Object item, @Nullable Object orderKey, int bytes) {}

    private final Set<Long> numbers = new HashSet<>();
    private final Queue<Event> ready = new ArrayDeque<>();
    /** Has a key for as long as one of its events is ready or out. */
    private final Map<Object, Queue<Event>> followers = new HashMap<>();

    private int out;
    private long bytes;

    boolean holds(long number) {
        return numbers.contains(number);
    }

    void add(Event event) {
        numbers.add(event.number());
        bytes += event.bytes();
        Queue<Event> earlier =
                event.orderKey() == null ? null : followers.putIfAbsent(event.orderKey(), new ArrayDeque<>());
        (earlier == null ? ready : earlier).add(event);
    }

    boolean canGive(int mostOut) {
        return out < mostOut && !ready.isEmpty();
    }

    /** The events that may leave while at most this many are out, which they are until they are removed. */
    List<Event> take(int mostOut) {
        List<Event> taken = new ArrayList<>();
        for (; canGive(mostOut); out++) {
            taken.add(ready.remove());
        }
        return taken;
    }

    /** Call when an event that was taken is no longer in the table. */
    void removed(Event event) {
        out--;
        numbers.remove(event.number());
        bytes -= event.bytes();
        Queue<Event> waiting = event.orderKey() == null ? null : followers.get(event.orderKey());
        if (waiting != null && waiting.isEmpty()) {
            followers.remove(event.orderKey());
        } else if (waiting != null) {
            ready.add(waiting.remove());
        }
    }

    /** Whether more events could leave than are ready. */
    boolean isShortOf(int mostOut) {
        return out + ready.size() < mostOut;
    }

    int size() {
        return numbers.size();
    }

    long bytes() {
        return bytes;
    }
}
