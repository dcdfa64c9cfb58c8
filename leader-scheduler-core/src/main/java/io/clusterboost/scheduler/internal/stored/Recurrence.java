package io.clusterboost.scheduler.internal.stored;

import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskKeys;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.IntervalTimetable;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** When a {@link StoredTask} fires. The first instant is part of it, so every node works out the same series. */
public final class Recurrence {

    private final Timetable timetable;

    private Recurrence(Timetable timetable) {
        this.timetable = timetable;
    }

    public static Recurrence once(Instant instant) {
        return calendar(instant, earlier -> Optional.empty());
    }

    /** An instant that a run outlasts fires when that run ends. */
    public static Recurrence fixedRate(Instant first, Duration interval) {
        return new Recurrence(new Repeating(new IntervalTimetable(first.toEpochMilli(), interval, false)));
    }

    /** The delay counts from the end of each run. */
    public static Recurrence fixedDelay(Instant first, Duration delay) {
        return new Recurrence(new Repeating(new IntervalTimetable(first.toEpochMilli(), delay, true)));
    }

    /**
     * Instants that a run outlasts are passed over.
     *
     * @param after gives the first instant after the given one; it must be quick, and keep no state
     */
    public static Recurrence calendar(Instant first, Function<Instant, Optional<Instant>> after) {
        return new Recurrence(new Calendar(first.toEpochMilli(), after));
    }

    public Timetable timetable() {
        return timetable;
    }

    private record Repeating(IntervalTimetable series) implements Timetable {

        @Override
        public String describe() {
            return TaskKeys.STORED;
        }

        @Override
        public long first(long now) {
            return series.start();
        }

        @Override
        public long after(TaskRecord record, long floor) {
            return series.after(record, floor);
        }

        @Override
        public long afterRun(TaskRecord record, Run run) {
            return series.afterRun(record, run);
        }

        @Override
        public boolean fromEnd() {
            return series.fromEnd();
        }
    }

    private record Calendar(long start, Function<Instant, Optional<Instant>> series) implements Timetable {

        @Override
        public String describe() {
            return TaskKeys.STORED;
        }

        @Override
        public long first(long now) {
            return start;
        }

        @Override
        public long after(TaskRecord record, long floor) {
            return series.apply(Instant.ofEpochMilli(floor))
                    .map(Instant::toEpochMilli)
                    .orElse(NEVER);
        }

        @Override
        public boolean isForeign() {
            return true;
        }

        /** Instants that a run meets only by starting late are kept. */
        @Override
        public long afterRun(TaskRecord record, Run run) {
            long lateness = run.attempt() == 1 ? run.started() - run.scheduled() : 0;
            return after(record, Math.max(run.scheduled(), run.finished() - lateness));
        }
    }
}
