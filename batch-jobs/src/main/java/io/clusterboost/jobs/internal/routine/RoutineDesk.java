package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.RoutineRun;
import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.Routines;
import io.clusterboost.jobs.internal.due.Agenda;
import io.clusterboost.jobs.internal.due.Requests;
import io.clusterboost.jobs.internal.due.Run;
import io.clusterboost.jobs.internal.due.Turns;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Takes the requests that people make of routines. */
record RoutineDesk(RoutineKeeper keeper, RunLauncher launcher) implements Routines {

    @Override
    public List<Routine> all() {
        return keeper.drivers().stream().<Routine>map(RoutineDriver::plan).toList();
    }

    @Override
    public Routine get(String routine) {
        return driver(routine).plan();
    }

    @Override
    public LocalDate latestDate(String routine) {
        RoutineDriver driver = driver(routine);
        return new Agenda(driver.plan(), driver.store().read().ledger()).dueThrough();
    }

    @Override
    public List<RoutineRun> runs(String routine, LocalDate from, LocalDate to) {
        RoutineDriver driver = driver(routine);
        Requests.checkRange(from, to);
        List<String> jobs = driver.plan().jobs();
        Turns turns = new Turns(driver.plan(), driver.store().read().ledger());
        return driver.store().archive().between(from, to).stream()
                .filter(run -> driver.plan().graph().has(run.job()))
                .sorted(Comparator.comparing(Run::date).thenComparing(run -> jobs.indexOf(run.job())))
                .map(run -> view(run, run.state() == State.WAITING ? turns.obstacleTo(run) : run.note()))
                .toList();
    }

    @Override
    public int backfill(String routine, LocalDate from, LocalDate to) {
        return request(routine, requests -> requests.backfill(from, to));
    }

    @Override
    public int cancelBackfill(String routine) {
        return request(routine, Requests::cancelBackfill);
    }

    @Override
    public void restart(String routine, LocalDate date, String job) {
        request(routine, requests -> requests.restart(date, job)).ifPresent(execution -> {
            launcher.jobs().restart(execution, Map.of(), null);
            // The run shows as running by the time that the caller looks.
            request(routine, requests -> true);
        });
    }

    @Override
    public void runAgain(String routine, LocalDate date) {
        supersede(routine, requests -> requests.runAgain(date, null));
    }

    @Override
    public void runAgain(String routine, LocalDate date, String job) {
        supersede(routine, requests -> requests.runAgain(date, job));
    }

    @Override
    public void passOver(String routine, LocalDate date, String job) {
        supersede(routine, requests -> List.of(requests.passOver(date, job)));
    }

    private void supersede(String routine, Function<Requests, List<Run>> request) {
        request(routine, requests -> {
            request.apply(requests).forEach(launcher::giveUp);
            return true;
        });
    }

    private <T> T request(String routine, Function<Requests, T> request) {
        T result = driver(routine).request(request);
        keeper.wake();
        return result;
    }

    private RoutineDriver driver(String routine) {
        return keeper.drivers().stream()
                .filter(driver -> driver.plan().name().equals(routine))
                .findFirst()
                .orElseThrow(() -> new JobRefusedException(
                        Reason.NO_SUCH_ROUTINE,
                        "There is no routine '%s'. There are: %s"
                                .formatted(
                                        routine,
                                        all().stream().map(Routine::name).collect(Collectors.joining(", ")))));
    }

    private static RoutineRun view(Run run, String note) {
        Optional<Run.Launched> launched = Optional.ofNullable(run.launched());
        return new RoutineRun(
                run.date(),
                run.job(),
                run.state(),
                run.origin(),
                run.attempt(),
                launched.map(Run.Launched::executionId).orElse(null),
                launched.map(Run.Launched::started).map(Instant::ofEpochMilli).orElse(null),
                launched.map(Run.Launched::ended).map(Instant::ofEpochMilli).orElse(null),
                note);
    }
}
