package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.RoutineRun;
import io.clusterboost.jobs.RoutineRun.Origin;
import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.Routines;
import io.clusterboost.jobs.internal.parameters.Secrets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Shows and operates routines. */
@AdminController
record RoutinesController(Routines routines, Secrets secrets) {

    private static final int USUAL_DAYS = 14;

    record JobView(String name, Set<String> after) {}

    record RoutineView(String name, String parameter, String latestDate, List<JobView> jobs) {}

    record RunView(
            String date,
            String job,
            State state,
            Origin origin,
            int attempt,
            @Nullable Long executionId,
            @Nullable Long startTime,
            @Nullable Long endTime,
            String note) {}

    record Grid(RoutineView routine, String from, String to, List<RunView> runs) {}

    record Range(@Nullable String from, @Nullable String to) {}

    /** With {@code attempts}, a date is run again only if the attempts of its runs still add up to that. */
    record Target(
            @Nullable String date,
            @Nullable String job,
            @Nullable Integer attempts) {}

    record Affected(int dates) {}

    @GetMapping("/routines")
    List<RoutineView> list() {
        return routines.all().stream().map(this::view).toList();
    }

    @GetMapping("/routines/{name}")
    Grid grid(
            @PathVariable String name,
            @RequestParam(required = false) @Nullable String from,
            @RequestParam(required = false) @Nullable String to) {
        RoutineView routine = view(routines.get(name));
        LocalDate last = date("to", to != null ? to : routine.latestDate());
        LocalDate first = from != null ? date("from", from) : last.minusDays(USUAL_DAYS - 1);
        return new Grid(
                routine,
                first.toString(),
                last.toString(),
                routines.runs(name, first, last).stream().map(this::view).toList());
    }

    @PostMapping("/routines/{name}/backfill")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Affected backfill(@PathVariable String name, @RequestBody Range range) {
        return new Affected(routines.backfill(name, date("from", range.from()), date("to", range.to())));
    }

    @PostMapping("/routines/{name}/backfill/cancel")
    Affected cancelBackfill(@PathVariable String name) {
        return new Affected(routines.cancelBackfill(name));
    }

    @PostMapping("/routines/{name}/restart")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void restart(@PathVariable String name, @RequestBody Target target) {
        routines.restart(name, date("date", target.date()), given("job", target.job()));
    }

    @PostMapping("/routines/{name}/run-again")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void runAgain(@PathVariable String name, @RequestBody Target target) {
        LocalDate date = date("date", target.date());
        if (target.attempts() != null
                && target.attempts()
                        != routines.runs(name, date, date).stream()
                                .mapToInt(RoutineRun::attempt)
                                .sum()) {
            throw new JobRefusedException(Reason.WRONG_STATE, date + " has already been run again since you looked");
        }
        if (target.job() == null) {
            routines.runAgain(name, date);
        } else {
            routines.runAgain(name, date, target.job());
        }
    }

    @PostMapping("/routines/{name}/pass-over")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void passOver(@PathVariable String name, @RequestBody Target target) {
        routines.passOver(name, date("date", target.date()), given("job", target.job()));
    }

    private RoutineView view(Routine routine) {
        return new RoutineView(
                routine.name(),
                routine.parameter(),
                routines.latestDate(routine.name()).toString(),
                routine.jobs().stream()
                        .map(job -> new JobView(job, routine.predecessorsOf(job)))
                        .toList());
    }

    private RunView view(RoutineRun run) {
        return new RunView(
                run.date().toString(),
                run.job(),
                run.state(),
                run.origin(),
                run.attempt(),
                run.executionId(),
                run.started() == null ? null : run.started().toEpochMilli(),
                run.ended() == null ? null : run.ended().toEpochMilli(),
                run.state() == State.FAILED ? secrets.mask(run.note(), Map.of()) : run.note());
    }

    private static LocalDate date(String field, @Nullable String text) {
        try {
            if (given(field, text).length() == "2027-01-31".length()) {
                return LocalDate.parse(text);
            }
        } catch (DateTimeException unreadable) {
            // It gets the same reply as one of another length.
        }
        throw AdminException.badRequest("'%s' must be a date such as 2027-01-31".formatted(field));
    }

    private static String given(String field, @Nullable String text) {
        if (text == null) {
            throw AdminException.badRequest("The body needs the field '%s'".formatted(field));
        }
        return text;
    }
}
