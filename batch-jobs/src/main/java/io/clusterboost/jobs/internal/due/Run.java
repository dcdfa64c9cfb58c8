package io.clusterboost.jobs.internal.due;

import io.clusterboost.jobs.RoutineRun.Origin;
import io.clusterboost.jobs.RoutineRun.State;
import java.time.LocalDate;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The stored outcome of one job on one date. The date and the attempt identify its job instance. */
public record Run(
        LocalDate date,
        String job,
        int attempt,
        State state,
        Origin origin,
        @Nullable Launched launched,
        String note) {

    /** The attempt's instance and its latest execution, with times in milliseconds since the epoch. */
    public record Launched(
            long instanceId,
            long executionId,
            @Nullable Long started,
            @Nullable Long ended) {}

    record Key(LocalDate date, String job) implements Comparable<Key> {

        private static final Comparator<Key> ORDER =
                Comparator.comparing(Key::date).thenComparing(Key::job);

        @Override
        public int compareTo(Key other) {
            return ORDER.compare(this, other);
        }
    }

    static Run first(LocalDate date, String job, State state, Origin origin) {
        return new Run(date, job, 1, state, origin, null, "");
    }

    Key key() {
        return new Key(date, job);
    }

    Run in(State next) {
        return in(next, launched, "");
    }

    public Run in(State next, @Nullable Launched latest, String why) {
        return new Run(date, job, attempt, next, origin, latest, why);
    }

    Run from(Origin other) {
        return new Run(date, job, attempt, state, other, launched, note);
    }

    /** An open run keeps its origin, and with that its place in the order of dates and its deadline. */
    Run again() {
        return new Run(date, job, attempt + 1, State.WAITING, state.isOpen() ? origin : Origin.BY_HAND, null, "");
    }

    /** Whether it will end without anybody's help. */
    public boolean isActive() {
        return state == State.RUNNING || state == State.RESUMING;
    }

    /** Whether its date went by without it, and nobody has decided that it may. */
    boolean isLeftOut() {
        return state == State.MISSED || state == State.CANCELLED;
    }
}
