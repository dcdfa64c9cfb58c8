package io.clusterboost.jobs;

import io.clusterboost.jobs.internal.due.JobGraph;
import io.clusterboost.jobs.internal.due.RoutinePlan;
import io.clusterboost.jobs.internal.due.Timetable;
import io.clusterboost.jobs.internal.parameters.ReservedParameters;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;

/**
 * Jobs that run once for each business date, each after those that it depends on. Declare it as a bean, and operate it
 * through {@link Routines}. Only {@link #named} makes one.
 */
public interface Routine {

    /** The name is the key of the routine's history, so a renamed routine is a new one. */
    static Builder named(String name) {
        return new Builder(name);
    }

    String name();

    /** The names of its jobs, each after those that it depends on. */
    List<String> jobs();

    /** The jobs that this one directly follows. */
    Set<String> predecessorsOf(String job);

    /** The identifying {@link LocalDate} parameter in which each job gets the business date. */
    String parameter();

    /** Describes a routine. A mistake is an {@link IllegalArgumentException}, which fails start-up. */
    final class Builder {

        private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,99}");

        private final String name;
        private final Map<String, Set<String>> predecessors = new LinkedHashMap<>();
        private List<String> latest = List.of();
        private @Nullable LocalTime start;
        private @Nullable ZoneId zone;
        private @Nullable LocalTime deadline;
        private String parameter = "day";
        private int dateOffset;
        private Predicate<LocalDate> calendar = date -> true;
        private int catchUp = 7;
        private int datesAtOnce = 1;
        private @Nullable Integer backfillAtOnce;

        private Builder(String name) {
            this.name = name;
            require(NAME.matcher(name).matches(), "needs a name of up to 100 letters, digits, '.', '_' and '-'");
        }

        /** When it is due each day, such as {@code "02:00"}. */
        public Builder daily(String time, ZoneId zone) {
            this.start = timeOfDay(time);
            this.zone = zone;
            return this;
        }

        /** Adds jobs that run side by side. They wait for nothing, unless {@link #after} follows. */
        public Builder run(Job... jobs) {
            require(jobs.length > 0, "needs at least one job in each run(...) and then(...)");
            latest = namesOf(jobs);
            latest.forEach(job -> predecessors.putIfAbsent(job, new LinkedHashSet<>()));
            return this;
        }

        /** Adds jobs that follow all those of the {@link #run} or {@code then} before. */
        public Builder then(Job... jobs) {
            List<String> before = latest;
            require(!before.isEmpty(), "needs run(...) before then(...)");
            return run(jobs).follow(before);
        }

        /** Makes the jobs that were added last follow these, which the routine must run too. */
        public Builder after(Job... jobs) {
            require(!latest.isEmpty(), "needs run(...) before after(...)");
            return follow(namesOf(jobs));
        }

        /** A date is late if it is not done when the clock next shows this time after it fell due. Default: never. */
        public Builder dueBy(String time) {
            this.deadline = timeOfDay(time);
            return this;
        }

        /** The name of the parameter that holds the business date. Default: {@code day}. */
        public Builder parameter(String name) {
            require(
                    NAME.matcher(name).matches() && !ReservedParameters.owns(name),
                    "cannot call its parameter '" + name + "'");
            this.parameter = name;
            return this;
        }

        /** The days from that on which a run is due to its business date. With -1 it runs for yesterday. Default: 0. */
        public Builder dateOffset(int days) {
            require(-366 <= days && days <= 366, "needs a dateOffset from -366 to 366, not " + days);
            this.dateOffset = days;
            return this;
        }

        /** Which business dates run. It is asked often, and must answer alike on all nodes. Default: all. */
        public Builder calendar(Predicate<LocalDate> isBusinessDate) {
            this.calendar = isBusinessDate;
            return this;
        }

        /** How many of the dates that fell due in an outage still run. Older ones are missed. Default: 7. */
        public Builder catchUp(int dates) {
            this.catchUp = atLeastOne("catchUp", dates);
            return this;
        }

        /** How many dates may run at once. With more than one, they may end in any order. Default: 1. */
        public Builder datesAtOnce(int dates) {
            this.datesAtOnce = atLeastOne("datesAtOnce", dates);
            return this;
        }

        /** The same for the dates of a backfill, which run beside those that fall due. Default: as datesAtOnce. */
        public Builder backfillAtOnce(int dates) {
            this.backfillAtOnce = atLeastOne("backfillAtOnce", dates);
            return this;
        }

        public Routine build() {
            if (start == null || zone == null) {
                throw mistake("needs daily(time, zone)");
            }
            require(!predecessors.isEmpty(), "needs run(...) with at least one job");
            return new RoutinePlan(
                    name,
                    parameter,
                    new JobGraph(name, predecessors),
                    new Timetable(start, deadline, zone, dateOffset, calendar),
                    catchUp,
                    datesAtOnce,
                    Objects.requireNonNullElse(backfillAtOnce, datesAtOnce));
        }

        private Builder follow(List<String> before) {
            latest.forEach(job -> Objects.requireNonNull(predecessors.get(job)).addAll(before));
            return this;
        }

        private static List<String> namesOf(Job... jobs) {
            return Stream.of(jobs).map(Job::getName).toList();
        }

        private LocalTime timeOfDay(String time) {
            try {
                return LocalTime.parse(time);
            } catch (DateTimeException unreadable) {
                throw mistake("needs a time of day such as 02:00, not '" + time + "'");
            }
        }

        private int atLeastOne(String setting, int value) {
            require(value >= 1, "needs a " + setting + " of at least 1, not " + value);
            return value;
        }

        private void require(boolean holds, String otherwise) {
            if (!holds) {
                throw mistake(otherwise);
            }
        }

        private IllegalArgumentException mistake(String what) {
            return new IllegalArgumentException("Routine '" + name + "' " + what);
        }
    }
}
