package io.clusterboost.scheduler.internal.timetable;

import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Which fire is due. Pure: it reads no clock and no store. */
public final class FireRules {

    private static final int MAX_ATTEMPTS = 3;

    /** Every fire is a little late, so even a catch-up time of zero allows this much. */
    private static final long PUNCTUAL_MILLIS = 1000;

    private FireRules() {}

    /** The record that a leader begins with: a new task starts from now. */
    public static TaskRecord plan(Timetable timetable, TaskRecord record, long now) {
        return record.isPlanned() ? timetable.revise(record, now) : timetable.begin(record, now);
    }

    /**
     * For a planned task that is free to run.
     *
     * @param heldSince since when it has waited for a thread or a run to end, which does not age a fire; or never
     * @param readySince since when this node, were it alone, would have fired it
     */
    public static Decision decide(
            TaskSpec task, TaskRecord record, long clusterPausedUntil, long heldSince, long readySince, long now) {
        Run run = record.run();
        if (run != null && record.isCutShort() && task.isStored()) {
            return repeat(record, run);
        }
        if (record.requested() != 0) {
            return new Decision.Start(record.withRequested(0), record.requested(), 1, true);
        }
        long pausedUntil = record.pauseEnd(clusterPausedUntil);
        if (now < pausedUntil) {
            return new Decision.Wait(pausedUntil);
        }
        long oldest =
                Math.min(now, heldSince) - Math.max(task.options().catchUp().toMillis(), PUNCTUAL_MILLIS);
        if (run != null && task.options().repeatAfterCrash() && isRepeatable(run, oldest)) {
            return repeat(record, run);
        }
        Timetable timetable = task.timetable();
        long passedOver = Math.max(pausedUntil, record.last());
        if (record.next() <= passedOver) {
            return new Decision.Skip(record.withNext(timetable.after(record, passedOver)), 0);
        }
        if (record.next() > now) {
            return new Decision.Wait(record.next());
        }
        if (!timetable.includes(record.next())) {
            return new Decision.Skip(record.withNext(timetable.after(record, record.next())), 0);
        }
        long latest = record.next();
        long following = timetable.after(record, latest);
        if (following <= now) {
            latest = latestDue(timetable, record, following, now);
            following = timetable.after(record, latest);
        }
        Duration threshold = task.options().misfireThreshold();
        // As in Quartz, one misfire takes all due instants with it. Waiting for a leader is none: one node would not
        // have.
        boolean missed = threshold == null
                ? latest < oldest
                : record.next() < Math.max(oldest, readySince - threshold.toMillis());
        return missed
                ? new Decision.Skip(record.withNext(following), latest)
                : new Decision.Start(record.withNext(following).withLast(latest), latest, 1, false);
    }

    /** False where {@link #decide} has no question for the timetable. */
    public static boolean asksTimetable(TaskRecord record, long clusterPausedUntil, long now) {
        return now >= record.pauseEnd(clusterPausedUntil) && record.next() <= Math.max(now, record.last());
    }

    /** The record once its run has ended. A requested run leaves the schedule as it is. */
    public static TaskRecord end(Timetable timetable, TaskRecord record, Run ended) {
        TaskRecord recorded = record.withRun(ended);
        return ended.requested() ? recorded : recorded.withNext(timetable.afterRun(record, ended));
    }

    /** The record as if a claim had never been made, with what operators have asked for since. */
    public static TaskRecord withdraw(TaskRecord before, TaskRecord current) {
        // A run that this claim overlapped may have ended since, and found no place to say so.
        return before.withRun(before.isRunning() ? null : before.run())
                .withPausedUntil(current.pausedUntil())
                .withRequested(Math.max(before.requested(), current.requested()));
    }

    /** The record once a node that was taken for dead has said that its run goes on, or null if it must stay as it is. */
    public static @Nullable TaskRecord reinstate(TaskRecord record, Run alive) {
        boolean awaitsRepeat = record.isCutShort() && !record.isClaimedAs(alive.claim());
        return record.isPlanned() && !record.isRunning() && !awaitsRepeat ? record.withRun(alive) : null;
    }

    private static Decision repeat(TaskRecord record, Run run) {
        return new Decision.Start(record, run.scheduled(), run.attempt() + 1, run.requested());
    }

    private static boolean isRepeatable(Run run, long oldest) {
        return run.outcome() == Outcome.CUT_SHORT && run.attempt() < MAX_ATTEMPTS && run.finished() >= oldest;
    }

    /** Bisects, since a long gap may hold millions of instants. */
    private static long latestDue(Timetable timetable, TaskRecord record, long due, long now) {
        long latest = due;
        long noneAfter = now;
        while (latest < noneAfter) {
            long middle = latest + (noneAfter - latest) / 2;
            long found = timetable.after(record, middle);
            if (found <= now) {
                latest = found;
            } else {
                noneAfter = middle;
            }
        }
        return latest;
    }
}
