package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.TaskOffer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps this node's {@link TaskOffer} current. Only the dispatcher calls it, but any thread may change the candidacy. */
final class OwnOffer {

    private static final long CHANGE_MILLIS = 500;

    /** A leader deletes the offer of a node that it takes for dead, and a store may lose it. */
    private static final long REPAIR_MILLIS = Duration.ofMinutes(1).toMillis();

    private final FireStore store;
    private final NodeId self;
    private volatile boolean candidate;
    private @Nullable Set<String> published = Set.of();
    private long compared;
    private long verified;

    OwnOffer(FireStore store, NodeId self) {
        this.store = store;
        this.self = self;
    }

    /** The keys of the tasks whose schedulers would run them now. */
    static Set<String> ready(Collection<LocalTask> tasks) {
        return tasks.stream()
                .filter(task -> task.launcher.isReady())
                .map(task -> task.key)
                .collect(Collectors.toUnmodifiableSet());
    }

    void setCandidate(boolean candidate) {
        this.candidate = candidate;
    }

    boolean isCandidate() {
        return candidate;
    }

    /** A failed try is repeated at each step, or the steps in between would be logged as the end of the outage. */
    void publishIfDue(Collection<LocalTask> tasks) {
        if (published == null || Math.abs(store.now() - compared) >= CHANGE_MILLIS) {
            publish(tasks);
        }
    }

    void publish(Collection<LocalTask> tasks) {
        compared = store.now();
        Set<String> offered = candidate ? ready(tasks) : Set.of();
        boolean inDoubt = !offered.equals(published);
        if (!inDoubt && (offered.isEmpty() || compared - verified < REPAIR_MILLIS)) {
            return;
        }
        published = null;
        TaskOffer stored = TaskOffer.read(store, self);
        if (inDoubt || !stored.tasks().equals(offered)) {
            if (offered.isEmpty()) {
                if (stored.version() != FireStore.ABSENT) {
                    store.delete(stored.entry());
                }
            } else if (!store.write(List.of(new TaskOffer(self, stored.version(), offered).entry()), null)) {
                return;
            }
            new Ledger(store).notifyLeader();
        }
        published = offered;
        verified = compared;
    }
}
