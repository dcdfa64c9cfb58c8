package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** The handle of a per-cluster task. It is done when the schedule has no fire left. Cancelling acts on this node only. */
public final class TaskFuture extends CompletableFuture<Object> implements ScheduledFuture<Object> {

    private final LocalTask task;
    private volatile Runnable onCancel = () -> {};

    TaskFuture(LocalTask task) {
        this.task = task;
    }

    /** Also for a future that is done, since its task stays listed until then. */
    void onCancel(Runnable removal) {
        onCancel = removal;
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean cancelled = super.cancel(mayInterruptIfRunning);
        onCancel.run();
        Ticket ticket = task.ticket;
        if (cancelled && mayInterruptIfRunning && ticket != null) {
            ticket.interrupt();
        }
        return cancelled;
    }

    /** Zero where this node does not know the next fire, as a follower mostly does not. */
    @Override
    public long getDelay(TimeUnit unit) {
        long next = task.next;
        return next == Timetable.NEVER ? 0 : unit.convert(next - System.currentTimeMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
        return Long.compare(getDelay(TimeUnit.MILLISECONDS), other.getDelay(TimeUnit.MILLISECONDS));
    }
}
