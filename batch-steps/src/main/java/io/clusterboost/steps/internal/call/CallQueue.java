package io.clusterboost.steps.internal.call;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The calls that wait to start. Those of one asker keep their order, and the askers take turns call by call. So few rows
 * of a partition are answered behind a slow call, and a kill repeats few. Not thread-safe.
 */
final class CallQueue {

    private final Map<Object, Set<PendingCall>> byAsker = new LinkedHashMap<>();
    private int size;

    void add(PendingCall call) {
        byAsker.computeIfAbsent(call.asker, asker -> new LinkedHashSet<>()).add(call);
        size++;
    }

    /** Call only if it is not empty. */
    PendingCall take() {
        Set<PendingCall> calls = byAsker.values().iterator().next();
        PendingCall call = calls.iterator().next();
        remove(call);
        if (byAsker.remove(call.asker) != null) {
            byAsker.put(call.asker, calls);
        }
        return call;
    }

    boolean remove(PendingCall call) {
        Set<PendingCall> calls = byAsker.get(call.asker);
        if (calls == null || !calls.remove(call)) {
            return false;
        }
        if (calls.isEmpty()) {
            byAsker.remove(call.asker);
        }
        size--;
        return true;
    }

    void clear() {
        byAsker.clear();
        size = 0;
    }

    int size() {
        return size;
    }
}
