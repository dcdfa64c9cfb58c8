package io.clusterboost.jobs.internal.due;

import io.clusterboost.jobs.RoutineLateEvent;
import io.clusterboost.jobs.RoutineRun.Origin;
import io.clusterboost.jobs.RoutineRun.State;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the passing of time does to a routine: dates fall due, and deadlines pass. */
public record Agenda(RoutinePlan plan, Ledger ledger) {

    /** How far the next business date is looked for. */
    private static final int HORIZON_DAYS = 400;

    /**
     * For a node that starts. A job that is new has no past to run, and neither has one that the routine has gone on
     * without.
     */
    public void join(Instant now) {
        LocalDate furthest = ledger.marks().values().stream()
                .map(Ledger.Mark::dueThrough)
                .max(Comparator.naturalOrder())
                .orElse(LocalDate.MIN);
        LocalDate latest = Collections.max(List.of(furthest, plan.timetable().latestDue(now)));
        for (String job : plan.jobs()) {
            Ledger.Mark mark = ledger.marks().get(job);
            if (mark == null || mark.dueThrough().isBefore(furthest)) {
                ledger.mark(job, new Ledger.Mark(latest, mark == null ? 0 : mark.lastSuccess()));
            }
        }
        if (furthest.equals(LocalDate.MIN)) {
            ledger.judgedThrough(latest);
        }
        // Or the next node to start would find the old jobs behind a new one, and take them for jobs that come back.
        enterDueDates(now);
    }

    /** Enters the dates that have fallen due, each job from where it had come to. */
    public void enterDueDates(Instant now) {
        LocalDate from = dueThrough().plusDays(1);
        LocalDate latest = plan.timetable().latestDue(now);
        if (from.isAfter(latest)) {
            return;
        }
        List<LocalDate> dates = plan.timetable().dates(from, latest).toList();
        Map<Run.Key, Run> known = ledger.between(from, latest);
        for (String job : plan.jobs()) {
            Ledger.Mark mark = markOf(job);
            for (int index = 0; index < dates.size(); index++) {
                LocalDate date = dates.get(index);
                if (date.isAfter(mark.dueThrough())) {
                    State state = dates.size() - index > plan.catchUp() ? State.MISSED : State.WAITING;
                    enter(Run.first(date, job, state, Origin.SCHEDULE), known);
                }
            }
            if (latest.isAfter(mark.dueThrough())) {
                ledger.mark(job, new Ledger.Mark(latest, mark.lastSuccess()));
            }
        }
    }

    /** The dates that have become late since the last call. */
    public List<RoutineLateEvent> judgeDeadlines(Instant now) {
        List<RoutineLateEvent> late = new ArrayList<>();
        LocalDate date = ledger.judgedThrough().plusDays(1);
        for (; !date.isAfter(dueThrough()); date = date.plusDays(1)) {
            Optional<Instant> deadline = plan.timetable().deadlineOf(date);
            if (deadline.isPresent()) {
                if (!now.isAfter(deadline.get())) {
                    break;
                }
                List<String> jobs = ledger.between(date, date).values().stream()
                        .filter(run -> isOwed(run) && (run.state().isOpen() || run.state() == State.MISSED))
                        .map(Run::job)
                        .toList();
                if (!jobs.isEmpty()) {
                    late.add(new RoutineLateEvent(plan.name(), date, deadline.get(), jobs));
                }
            }
            ledger.judgedThrough(date);
        }
        return late;
    }

    /** How many dates are past their deadline and not done, also those that no node has entered. */
    public long lateDates(Instant now) {
        return datesToDo(plan.timetable().latestDue(now))
                .filter(date -> plan.timetable().isPastDeadline(date, now))
                .count();
    }

    /** That of the oldest date that is not done, which may not be due yet. */
    public Optional<Instant> nextDeadline() {
        return datesToDo(dueThrough().plusDays(HORIZON_DAYS)).findFirst().flatMap(plan.timetable()::deadlineOf);
    }

    /** The latest date that has been entered for all jobs. */
    public LocalDate dueThrough() {
        return Collections.min(
                plan.jobs().stream().map(job -> markOf(job).dueThrough()).toList());
    }

    private Stream<LocalDate> datesToDo(LocalDate through) {
        return Stream.concat(
                        ledger.open().stream().filter(this::isOwed).map(Run::date),
                        plan.timetable().dates(dueThrough().plusDays(1), through))
                .distinct();
    }

    private boolean isOwed(Run run) {
        return run.origin() == Origin.SCHEDULE && plan.graph().has(run.job());
    }

    /** A job that was started by hand ahead of its date is that date's run. */
    private void enter(Run due, Map<Run.Key, Run> known) {
        Run ahead = known.get(due.key());
        if (ahead == null) {
            ledger.add(due);
        } else if (ahead.state().isOpen()) {
            ledger.replace(ahead.from(Origin.SCHEDULE));
        }
    }

    private Ledger.Mark markOf(String job) {
        return Objects.requireNonNull(ledger.marks().get(job), "The routine has not been joined");
    }
}
