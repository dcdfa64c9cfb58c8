package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A per-cluster task that is registered on this node, with its counts. */
public final class LocalTask {

    public final TaskSpec spec;
    public final String name;
    public final String key;
    public final Launcher launcher;
    public final long added;
    public final TaskFuture future = new TaskFuture(this);
    public final TaskCounts counts = new TaskCounts();

    /** The latest scheduled instant that started here, in case the store forgets it. */
    volatile long lastStarted;

    /** Since when this node, were it alone, would have fired the task. */
    public volatile long readySince;

    /** As far as this node knows. */
    public volatile long next;

    /** Since when a fire has been due without starting, as far as this node knows; else {@link Timetable#NEVER}. */
    public volatile long dueSince = Timetable.NEVER;

    /** The term in which the record was last squared with the timetable. Dispatcher's thread only. */
    OptionalLong plannedIn = OptionalLong.empty();

    /** Set by any thread when the timetable may have changed, so that the record is squared with it again. */
    public final AtomicBoolean edited = new AtomicBoolean();

    /** The open question of {@link TimetableCalls}. Clearing it gives that question up. */
    public volatile TimetableCalls.@Nullable Open timetableCall;

    /** What is wrong with the timetable, if its latest question failed. */
    volatile @Nullable String failure;

    /** Since when this leader has held the task back for a thread or a run; else {@link Timetable#NEVER}. */
    volatile long heldSince = Timetable.NEVER;

    /** Whether the end of the leadership would end a run: it has asked to be interrupted, or whether its term holds. */
    volatile boolean needsTerm;

    /** The latest ticket. */
    volatile @Nullable Ticket ticket;

    public LocalTask(TaskSpec spec, Launcher launcher, long added) {
        this.added = added;
        this.readySince = added;
        this.spec = spec;
        this.name = spec.name();
        this.key = spec.key();
        this.launcher = launcher;
        this.needsTerm = spec.options().interruptOnLoss();
        this.next = spec.timetable().end();
    }
}
