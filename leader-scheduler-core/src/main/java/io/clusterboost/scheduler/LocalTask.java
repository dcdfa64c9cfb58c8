package io.clusterboost.scheduler;

import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A per-cluster task that is registered on this node, with its counts. */
final class LocalTask {

    final TaskSpec spec;
    final String name;
    final String key;
    final Launcher launcher;
    final long added;
    final TaskFuture future = new TaskFuture(this);
    final TaskCounts counts = new TaskCounts();

    /** The latest scheduled instant that started here, in case the store forgets it. */
    volatile long lastStarted;

    /** Since when this node, were it alone, would have fired the task. */
    volatile long readySince;

    /** As far as this node knows. */
    volatile long next;

    /** Since when a fire has been due without starting, as far as this node knows; else {@link Timetable#NEVER}. */
    volatile long dueSince = Timetable.NEVER;

    /** The term in which the record was last squared with the timetable. Dispatcher's thread only. */
    OptionalLong plannedIn = OptionalLong.empty();

    /** Set by any thread when the timetable may have changed, so that the record is squared with it again. */
    final AtomicBoolean edited = new AtomicBoolean();

    /** The open question of {@link Inquiries}. Clearing it gives that question up. */
    volatile Inquiries.@Nullable Open timetableCall;

    /** What is wrong with the timetable, if its latest question failed. */
    volatile @Nullable String failure;

    /** Since when this leader has held the task back for a thread or a run; else {@link Timetable#NEVER}. */
    volatile long heldSince = Timetable.NEVER;

    /** Whether the end of the leadership would end a run: it has asked to be interrupted, or whether its term holds. */
    volatile boolean needsTerm;

    /** The latest ticket. */
    volatile @Nullable Ticket ticket;

    LocalTask(TaskSpec spec, Launcher launcher, long added) {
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
