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
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes the requests that people make of routines. */
public final class RoutineDesk implements Routines {

    private final RoutineKeeper keeper;
    private final RunLauncher launcher;
    private final @Nullable String key;
    private final @Nullable Integer attempts;

    RoutineDesk(RoutineKeeper keeper, RunLauncher launcher, @Nullable String key, @Nullable Integer attempts) {
        this.keeper = keeper;
        this.launcher = launcher;
        this.key = key;
        this.attempts = attempts;
    }

    /**
     * For a caller who may lose a reply, or act on an old view.
     *
     * @param key a repeat of a request with this key changes nothing, and gets the first answer
     * @param attempts a request for one date is refused unless the attempts of its runs still add up to this
     */
    public Routines guardedBy(@Nullable String key, @Nullable Integer attempts) {
        return new RoutineDesk(keeper, launcher, key, attempts);
    }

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
        Map<String, Integer> places = new HashMap<>();
        driver.plan().jobs().forEach(job -> places.put(job, places.size()));
        Turns turns = new Turns(driver.plan(), driver.store().read().ledger());
        return driver.store().runs().between(from, to).stream()
                .filter(run -> driver.plan().graph().has(run.job()))
                .sorted(Comparator.comparing(Run::date).thenComparing(run -> places.getOrDefault(run.job(), 0)))
                .map(run -> view(run, run.state() == State.WAITING ? turns.obstacleTo(run) : run.note()))
                .toList();
    }

    @Override
    public int backfill(String routine, LocalDate from, LocalDate to) {
        return request(routine, idOf("backfill", from, to), requests -> requests.backfill(from, to));
    }

    @Override
    public int cancelBackfill(String routine) {
        return request(routine, idOf("cancel"), Requests::cancelBackfill);
    }

    @Override
    public void restart(String routine, LocalDate date, String job) {
        RoutineDriver driver = driver(routine);
        Optional<UUID> id = idOf("restart", date, job);
        if (id.flatMap(driver.store()::answerTo).isEmpty()) {
            driver.request(requests -> asSeen(requests, date).restart(date, job))
                    .ifPresent(execution -> launcher.jobs().restart(execution, Map.of(), null));
            // The run shows as running by the time that the caller looks.
            request(routine, id, requests -> 0);
        }
    }

    @Override
    public void runAgain(String routine, LocalDate date) {
        supersede(routine, idOf("run again", date), date, requests -> requests.runAgain(date, null));
    }

    @Override
    public void runAgain(String routine, LocalDate date, String job) {
        supersede(routine, idOf("run again", date, job), date, requests -> requests.runAgain(date, job));
    }

    @Override
    public void passOver(String routine, LocalDate date, String job) {
        supersede(routine, idOf("pass over", date, job), date, requests -> List.of(requests.passOver(date, job)));
    }

    private void supersede(String routine, Optional<UUID> id, LocalDate date, Function<Requests, List<Run>> request) {
        request(routine, id, requests -> {
            request.apply(asSeen(requests, date)).forEach(launcher::giveUp);
            return 0;
        });
    }

    private int request(String routine, Optional<UUID> id, Function<Requests, Integer> request) {
        RoutineDriver driver = driver(routine);
        int answer = id.isPresent() ? driver.requestOnce(id.get(), request) : driver.request(request);
        keeper.wake();
        return answer;
    }

    private Requests asSeen(Requests requests, LocalDate date) {
        if (attempts != null) {
            requests.requireAttempts(date, attempts);
        }
        return requests;
    }

    private Optional<UUID> idOf(Object... request) {
        return Optional.ofNullable(key)
                .map(given -> UUID.nameUUIDFromBytes((given + List.of(request)).getBytes(StandardCharsets.UTF_8)));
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
