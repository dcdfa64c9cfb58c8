package io.clusterboost.ignite;

import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls task listeners so that none of them can fail the task. */
final class GuardedListeners {

    private static final Logger log = LoggerFactory.getLogger(GuardedListeners.class);

    private GuardedListeners() {}

    static TaskListener.Ending started(List<TaskListener> listeners, String trackingId, Class<?> type) {
        List<TaskListener.Ending> endings = new ArrayList<>(listeners.size());
        listeners.forEach(listener -> guard(type, () -> endings.add(listener.started(trackingId, type))));
        return failure -> endings.forEach(ending -> guard(type, () -> ending.ended(failure)));
    }

    private static void guard(Class<?> type, Runnable notification) {
        try {
            notification.run();
        } catch (RuntimeException | Error failure) {
            log.warn("A task listener failed on {}", type.getName(), failure);
        }
    }
}
