package io.clusterboost.jobs.internal.due;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.RoutineRun.Origin;
import io.clusterboost.jobs.RoutineRun.State;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a person's requests do to a routine. One that is refused throws, and its ledger is not stored. */
public record Requests(RoutinePlan plan, Ledger ledger) {

    /** A little over three years. */
    private static final int MOST_DAYS = 1100;

    public static void checkRange(LocalDate from, LocalDate to) {
        checkDate(from);
        checkDate(to);
        if (from.isAfter(to) || ChronoUnit.DAYS.between(from, to) >= MOST_DAYS) {
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS,
                    "A range has from 1 to %d days, the earlier date first, and %s to %s does not"
                            .formatted(MOST_DAYS, from, to));
        }
    }

    public static void checkDate(LocalDate date) {
        if (date.getYear() < 1 || date.getYear() > 9999) {
            throw new JobRefusedException(Reason.BAD_PARAMETERS, date + " is not in the years 1 to 9999");
        }
    }

    /** Returns how many dates have gained a waiting job. */
    public int backfill(LocalDate from, LocalDate to) {
        checkRange(from, to);
        LocalDate latest = new Agenda(plan, ledger).dueThrough();
        if (to.isAfter(latest)) {
            throw new JobRefusedException(
                    Reason.BAD_PARAMETERS,
                    "%s is not due yet. A backfill of routine '%s' can reach %s.".formatted(to, plan.name(), latest));
        }
        Map<Run.Key, Run> known = ledger.between(from, to);
        Set<LocalDate> dates = new HashSet<>();
        for (LocalDate date : plan.timetable().dates(from, to).toList()) {
            for (String job : plan.jobs()) {
                Run run = known.get(new Run.Key(date, job));
                if (run == null) {
                    ledger.add(Run.first(date, job, State.WAITING, Origin.BACKFILL));
                    dates.add(date);
                } else if (run.isLeftOut()) {
                    ledger.replace(run.in(State.WAITING).from(Origin.BACKFILL));
                    dates.add(date);
                }
            }
        }
        return dates.size();
    }

    /** Returns how many dates have lost a waiting job. What waits for a cancelled job is cancelled with it. */
    public int cancelBackfill() {
        List<Run> waiting = ledger.open().stream()
                .filter(run -> run.state() == State.WAITING)
                .toList();
        Set<Run.Key> backfilled = waiting.stream()
                .filter(run -> run.origin() == Origin.BACKFILL)
                .map(Run::key)
                .collect(Collectors.toSet());
        for (Run run : waiting) {
            if (backfilled.contains(run.key())
                    || plan.graph().upstreamOf(run.job()).stream()
                            .anyMatch(job -> backfilled.contains(new Run.Key(run.date(), job)))) {
                ledger.replace(run.in(State.CANCELLED));
            }
        }
        return (int) backfilled.stream().map(Run.Key::date).distinct().count();
    }

    /** Returns the execution to restart. A run that was never launched waits for its turn again instead. */
    public Optional<Long> restart(LocalDate date, String job) {
        Run run = require(date, job);
        if (run.state() != State.FAILED) {
            throw refusal(run, "restarted");
        }
        if (run.launched() == null) {
            ledger.replace(run.in(State.WAITING));
        }
        return Optional.ofNullable(run.launched()).map(Run.Launched::executionId);
    }

    /** Returns the run as it was. */
    public Run passOver(LocalDate date, String job) {
        Run run = require(date, job);
        if (isUnderWay(run) || run.state() == State.COMPLETED) {
            throw refusal(run, "passed over");
        }
        ledger.replace(run.in(State.PASSED_OVER));
        return run;
    }

    /** Returns the runs as they were. With no job, it is for all that have run. */
    public List<Run> runAgain(LocalDate date, @Nullable String job) {
        checkDate(date);
        Run named = job == null ? null : require(date, job);
        if (named != null && !hasRun(named) && named.state() != State.PASSED_OVER) {
            throw refusal(named, "run again");
        }
        Map<Run.Key, Run> runs = ledger.between(date, date);
        List<Run> affected = runs.values().stream()
                .filter(run -> plan.graph().has(run.job()))
                .filter(run -> job == null
                        || run.equals(named)
                        || plan.graph().upstreamOf(run.job()).contains(job))
                .filter(run -> run.equals(named) || hasRun(run) || isUnderWay(run))
                .toList();
        if (affected.isEmpty()) {
            throw new JobRefusedException(
                    Reason.WRONG_STATE,
                    "No job of routine '%s' has run for %s. Backfill the date instead.".formatted(plan.name(), date));
        }
        for (Run run : affected) {
            if (isUnderWay(run)) {
                throw refusal(run, "run again");
            }
            requireUpstream(run, runs);
            ledger.replace(run.again());
        }
        return affected;
    }

    /** Refuses a request that rests on an old view of the date. */
    public void requireAttempts(LocalDate date, int seen) {
        checkDate(date);
        int attempts = ledger.between(date, date).values().stream()
                .filter(run -> plan.graph().has(run.job()))
                .mapToInt(Run::attempt)
                .sum();
        if (attempts != seen) {
            throw new JobRefusedException(
                    Reason.WRONG_STATE, "Jobs have been run again or added for " + date + " since you looked");
        }
    }

    /** The run that a start by hand concerns, if the date has one. A job is never started ahead of what it depends on. */
    public Optional<Run> startByHand(LocalDate date, String job) {
        checkDate(date);
        Map<Run.Key, Run> runs = ledger.between(date, date);
        Optional<Run> own = Optional.ofNullable(runs.get(new Run.Key(date, job)));
        List<String> missing = plan.graph().upstreamOf(job).stream()
                .filter(before -> {
                    Run run = runs.get(new Run.Key(date, before));
                    return run == null || run.state().isOpen() || run.isLeftOut();
                })
                .toList();
        if (own.map(Run::launched).isEmpty() && !missing.isEmpty()) {
            throw new JobRefusedException(
                    Reason.WRONG_STATE,
                    "Job '%s' depends on jobs that have not completed for %s: %s. Backfill the date, or pass over them."
                            .formatted(job, date, String.join(", ", missing)));
        }
        return own;
    }

    /** Takes a job that was started outside the routine as the run of its date. */
    public void adopt(LocalDate date, String job, int attempt, Run.Launched launched) {
        Run run = ledger.find(date, job).orElse(null);
        if (run == null) {
            ledger.add(Run.first(date, job, State.RUNNING, Origin.BY_HAND).in(State.RUNNING, launched, ""));
        } else if (run.launched() == null && run.attempt() == attempt) {
            ledger.replace(
                    run.in(State.RUNNING, launched, "").from(run.state().isOpen() ? run.origin() : Origin.BY_HAND));
        }
    }

    private void requireUpstream(Run run, Map<Run.Key, Run> runs) {
        for (String job : plan.graph().upstreamOf(run.job())) {
            Run before = runs.get(new Run.Key(run.date(), job));
            if (before != null && before.isLeftOut()) {
                throw new JobRefusedException(
                        Reason.WRONG_STATE,
                        "Job '%s' depends on '%s', which is %s for %s. Backfill the date, or pass over that job."
                                .formatted(run.job(), job, before.state(), run.date()));
            }
        }
    }

    private Run require(LocalDate date, String job) {
        checkDate(date);
        if (!plan.graph().has(job)) {
            throw new JobRefusedException(
                    Reason.NO_SUCH_JOB,
                    "Routine '%s' has no job '%s'. It has: %s"
                            .formatted(plan.name(), job, String.join(", ", plan.jobs())));
        }
        return ledger.find(date, job)
                .orElseThrow(() -> new JobRefusedException(
                        Reason.WRONG_STATE,
                        "Job '%s' has not been due for %s. A backfill runs it.".formatted(job, date)));
    }

    private static boolean hasRun(Run run) {
        return run.state() == State.COMPLETED || run.state() == State.FAILED;
    }

    private static boolean isUnderWay(Run run) {
        return run.isActive() || run.state() == State.LOST;
    }

    private static JobRefusedException refusal(Run run, String action) {
        return new JobRefusedException(
                Reason.WRONG_STATE,
                "Job '%s' is %s for %s, so it cannot be %s. %s"
                        .formatted(run.job(), run.state(), run.date(), action, run.note())
                        .strip());
    }
}
