package io.clusterboost.scheduler.internal.store;

import io.clusterboost.scheduler.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster remembers of one task. Times are milliseconds on the store's clock, and 0 where there is none.
 *
 * @param origin the first instant of the series, or 0 until a leader has planned it
 * @param next the instant to fire next, or {@link #NEVER}
 * @param last the latest instant that was claimed; no instant up to it is claimed again
 * @param pausedUntil the end of the task's own pause; instants up to it are passed over
 * @param requested when an operator asked for a run that has not been claimed yet
 * @param run the latest run
 */
public record TaskRecord(
        long origin,
        long next,
        long last,
        long pausedUntil,
        long requested,
        @Nullable Run run) {

    public static final long NEVER = Long.MAX_VALUE;
    public static final TaskRecord NONE = new TaskRecord(0, NEVER, 0, 0, 0, null);

    public boolean isPlanned() {
        return origin != 0;
    }

    public boolean isRunning() {
        return run != null && run.outcome() == Outcome.RUNNING;
    }

    public boolean isCutShort() {
        return run != null && run.outcome() == Outcome.CUT_SHORT;
    }

    public boolean isClaimedAs(String claim) {
        return run != null && run.claim().equals(claim);
    }

    public long pauseEnd(long clusterPausedUntil) {
        return Math.max(pausedUntil, clusterPausedUntil);
    }

    public TaskRecord startingAt(long first) {
        return new TaskRecord(first, first, last, pausedUntil, requested, run);
    }

    TaskRecord unplanned() {
        return new TaskRecord(0, NEVER, last, pausedUntil, requested, run);
    }

    public TaskRecord withNext(long instant) {
        return new TaskRecord(origin, instant, last, pausedUntil, requested, run);
    }

    public TaskRecord withLast(long instant) {
        return new TaskRecord(origin, next, instant, pausedUntil, requested, run);
    }

    public TaskRecord withPausedUntil(long end) {
        return new TaskRecord(origin, next, last, end, requested, run);
    }

    public TaskRecord withRequested(long time) {
        return new TaskRecord(origin, next, last, pausedUntil, time, run);
    }

    public TaskRecord withRun(@Nullable Run latest) {
        return new TaskRecord(origin, next, last, pausedUntil, requested, latest);
    }

    /** Words apart by spaces, in the order of the components. The node comes last, as its name may hold spaces. */
    public String format() {
        String schedule = origin + " " + next + " " + last + " " + pausedUntil + " " + requested;
        return run == null
                ? schedule
                : schedule + " " + run.claim() + " " + run.scheduled() + " " + run.attempt() + " " + run.requested()
                        + " " + run.started() + " " + run.finished() + " " + run.outcome() + " "
                        + run.node().value();
    }

    public static TaskRecord parse(String text) {
        String[] words = text.split(" ", 13);
        Run run = words.length == 5
                ? null
                : new Run(
                        words[5],
                        new NodeId(words[12]),
                        Long.parseLong(words[6]),
                        Integer.parseInt(words[7]),
                        Boolean.parseBoolean(words[8]),
                        Long.parseLong(words[9]),
                        Long.parseLong(words[10]),
                        Outcome.valueOf(words[11]));
        return new TaskRecord(
                Long.parseLong(words[0]),
                Long.parseLong(words[1]),
                Long.parseLong(words[2]),
                Long.parseLong(words[3]),
                Long.parseLong(words[4]),
                run);
    }
}
