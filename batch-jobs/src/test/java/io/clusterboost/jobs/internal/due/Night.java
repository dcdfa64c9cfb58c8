package io.clusterboost.jobs.internal.due;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jobs.Routine;
import io.clusterboost.jobs.RoutineLateEvent;
import io.clusterboost.jobs.RoutineRun.State;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.SimpleJob;

/** A routine on a clock that is driven by hand, with a map for its table and jobs that end when they are told to. */
final class Night {

    static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    final NavigableMap<Run.Key, Run> table = new TreeMap<>();
    final List<RoutineLateEvent> late = new ArrayList<>();
    final List<Run> launches = new ArrayList<>();
    RoutinePlan plan;
    Instant now;
    Ledger ledger = new Ledger(
            (from, to) -> List.copyOf(table.subMap(new Run.Key(from, ""), new Run.Key(to.plusDays(1), ""))
                    .values()),
            LocalDate.EPOCH);

    Night(Routine.Builder routine, String time) {
        now = at(time);
        deploy(routine);
    }

    static Job job(String name) {
        return new SimpleJob(name);
    }

    static Instant at(String time) {
        return LocalDateTime.parse(time).atZone(BERLIN).toInstant();
    }

    void deploy(Routine.Builder routine) {
        plan = (RoutinePlan) routine.build();
        change(next -> new Agenda(plan, next).join(now));
    }

    Night lookAt(String time) {
        now = at(time);
        return look();
    }

    Night look() {
        change(next -> {
            Agenda agenda = new Agenda(plan, next);
            agenda.enterDueDates(now);
            new Turns(plan, next).startWhatIsReady();
            late.addAll(agenda.judgeDeadlines(now));
        });
        return this;
    }

    void request(Consumer<Requests> request) {
        change(next -> request.accept(new Requests(plan, next)));
    }

    void end(Run run, State state) {
        change(next -> next.replace(run.in(state)));
    }

    void completeAll() {
        while (!look().in(State.RUNNING).isEmpty()) {
            in(State.RUNNING).forEach(run -> end(run, State.COMPLETED));
        }
    }

    Run run(String date, String job) {
        return table.get(new Run.Key(LocalDate.parse(date), job));
    }

    List<Run> in(State state) {
        return table.values().stream().filter(run -> run.state() == state).toList();
    }

    /** Each as its day of the month and its job. */
    static List<String> names(List<Run> runs) {
        return runs.stream()
                .map(run -> run.date().getDayOfMonth() + " " + run.job())
                .toList();
    }

    private void change(Consumer<Ledger> change) {
        Ledger next = ledger.copy();
        change.accept(next);
        next.addedRuns().forEach(run -> assertThat(table).doesNotContainKey(run.key()));
        next.replacedRuns().forEach(run -> assertThat(table).containsKey(run.key()));
        List<Run> written = Stream.concat(next.addedRuns().stream(), next.replacedRuns().stream())
                .sorted(Comparator.comparing(Run::key))
                .toList();
        written.forEach(run -> table.put(run.key(), run));
        written.stream().filter(run -> run.state() == State.RUNNING).forEach(launches::add);
        ledger = ledger.with(written, next.marks(), next.judgedThrough());
    }
}
