package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * A follower's look at the store, once a minute. Without it, nobody would report a late task while there is no
 * leader, or one that fires nothing.
 */
final class OverdueWatch {

    private static final Log log = LogFactory.getLog(OverdueWatch.class);
    private static final long INTERVAL_MILLIS = Duration.ofMinutes(1).toMillis();

    private final FireStore store;
    private final TimetableCalls timetables;
    private long following;
    private long nextLook;

    OverdueWatch(FireStore store, TimetableCalls timetables) {
        this.timetables = timetables;
        this.store = store;
    }

    void leading() {
        following = 0;
    }

    void following(Collection<LocalTask> tasks) {
        long now = store.now();
        if (following == 0) {
            following = now;
            nextLook = now + INTERVAL_MILLIS;
            tasks.forEach(task -> task.dueSince = Timetable.NEVER);
        } else if (now >= nextLook) {
            nextLook = now + INTERVAL_MILLIS;
            long pausedUntil = store.control().pausedUntil();
            Ledger ledger = new Ledger(store);
            ledger.readAll();
            tasks.forEach(task -> look(task, ledger.row(task.key).record(), pausedUntil, now));
        }
    }

    private void look(LocalTask task, TaskRecord record, long pausedUntil, long now) {
        long since = Math.max(following, task.added);
        long next = record.isPlanned()
                ? record.next()
                : timetables
                        .ask(task, since, () -> task.spec.timetable().first(since))
                        .orElse(Timetable.NEVER);
        long due = Math.max(next, record.pauseEnd(pausedUntil));
        boolean neglected = !record.isRunning() && due < now - INTERVAL_MILLIS;
        if (neglected && task.dueSince != due) {
            log.warn(
                    "%s has been due since %s and has not started. Is there a leader, with this schedule and a free thread?"
                            .formatted(task.name, Instant.ofEpochMilli(due)));
        }
        task.next = next;
        task.dueSince = neglected ? due : Timetable.NEVER;
    }
}
