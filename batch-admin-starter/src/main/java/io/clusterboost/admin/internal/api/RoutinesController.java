package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.IdempotencyKey;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.RoutineRun;
import io.clusterboost.jobs.RoutineRun.Origin;
import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.Routines;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.jobs.internal.routine.RoutineDesk;
import jakarta.servlet.http.HttpServletRequest;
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
record RoutinesController(RoutineDesk routines, Secrets secrets) {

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

    /** With {@code attempts}, the action is refused unless the attempts of the date's runs still add up to that. */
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
            @RequestParam(required = false) @Nullable String to,
            @RequestParam(defaultValue = "") String q) {
        RoutineView routine = view(routines.get(name));
        LocalDate last = date("to", to != null ? to : routine.latestDate());
        if (!q.isBlank()) {
            RunSearch.Found found =
                    new RunSearch(routines, name, this::noteOf).find(q, from != null ? date("from", from) : null, last);
            return grid(routine, found.from(), found.to(), found.runs());
        }
        LocalDate first = from != null ? date("from", from) : last.minusDays(USUAL_DAYS - 1);
        return grid(routine, first, last, routines.runs(name, first, last));
    }

    @PostMapping("/routines/{name}/backfill")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Affected backfill(@PathVariable String name, @RequestBody Range range, HttpServletRequest request) {
        return new Affected(guarded(request, null).backfill(name, date("from", range.from()), date("to", range.to())));
    }

    @PostMapping("/routines/{name}/backfill/cancel")
    Affected cancelBackfill(@PathVariable String name, HttpServletRequest request) {
        return new Affected(guarded(request, null).cancelBackfill(name));
    }

    @PostMapping("/routines/{name}/restart")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void restart(@PathVariable String name, @RequestBody Target target, HttpServletRequest request) {
        guarded(request, target.attempts()).restart(name, date("date", target.date()), given("job", target.job()));
    }

    @PostMapping("/routines/{name}/run-again")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void runAgain(@PathVariable String name, @RequestBody Target target, HttpServletRequest request) {
        Routines guarded = guarded(request, target.attempts());
        LocalDate date = date("date", target.date());
        if (target.job() == null) {
            guarded.runAgain(name, date);
        } else {
            guarded.runAgain(name, date, target.job());
        }
    }

    @PostMapping("/routines/{name}/pass-over")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void passOver(@PathVariable String name, @RequestBody Target target, HttpServletRequest request) {
        guarded(request, target.attempts()).passOver(name, date("date", target.date()), given("job", target.job()));
    }

    private Routines guarded(HttpServletRequest request, @Nullable Integer attempts) {
        return routines.guardedBy(IdempotencyKey.of(request), attempts);
    }

    private Grid grid(RoutineView routine, LocalDate from, LocalDate to, List<RoutineRun> runs) {
        return new Grid(
                routine,
                from.toString(),
                to.toString(),
                runs.stream().map(this::view).toList());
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
                noteOf(run));
    }

    private String noteOf(RoutineRun run) {
        return run.state() == State.FAILED || run.state() == State.LOST
                ? secrets.mask(run.note(), Map.of())
                : run.note();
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
