package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.TaskStatus.LastFire;
import io.clusterboost.scheduler.TaskStatus.Scope;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskKeys;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** What an operator reads from, and writes to, one election's store. {@code ScheduleManager} has the contract. Thread-safe. */
public final class Controls {

    private final FireStore store;
    private final TaskRegistry tasks;
    private final TimetableCalls timetables;
    private final Runnable onChange;

    Controls(FireStore store, TaskRegistry tasks, TimetableCalls timetables, Runnable onChange) {
        this.timetables = timetables;
        this.store = store;
        this.tasks = tasks;
        this.onChange = onChange;
    }

    void pause() {
        editPause(earlier -> Timetable.NEVER);
    }

    void pause(Duration length) {
        Assert.isTrue(
                length.compareTo(Duration.ZERO) > 0 && length.toDays() < 36_500,
                () -> "A pause must be longer than zero and shorter than a century, not " + length);
        editPause(earlier -> store.now() + length.toMillis());
    }

    void resume() {
        editPause(this::endedByNow);
    }

    boolean isPaused() {
        return store.control().pausedUntil() > store.now();
    }

    List<TaskStatus> statuses() {
        return Stream.concat(
                        statuses(tasks.byKey().values()).values().stream(),
                        tasks.perNode().stream().map(task -> new TaskStatus(task, Scope.PER_NODE, false, null, null)))
                .sorted(Comparator.comparing(TaskStatus::name))
                .toList();
    }

    void pause(String task) {
        edit(withSiblings(task), record -> record.withPausedUntil(Timetable.NEVER));
    }

    void resume(String task) {
        edit(withSiblings(task), record -> record.withPausedUntil(endedByNow(record.pausedUntil())));
    }

    /** @param wanted is asked about the task's latest run, in one step with the request */
    void runNow(String task, Predicate<@Nullable Run> wanted) {
        LocalTask once = Collections.min(known(task), Comparator.comparing(each -> each.name));
        edit(List.of(once.key), record -> wanted.test(record.run()) ? record.withRequested(store.now()) : record);
    }

    public Map<LocalTask, TaskStatus> statuses(Collection<LocalTask> wanted) {
        long pausedUntil = store.control().pausedUntil();
        Ledger ledger = new Ledger(store);
        ledger.readAll();
        return wanted.stream()
                .collect(Collectors.toMap(
                        task -> task, task -> status(task, ledger.row(task.key).record(), pausedUntil, store.now())));
    }

    private TaskStatus status(LocalTask task, TaskRecord record, long clusterPausedUntil, long now) {
        long pausedUntil = record.pauseEnd(clusterPausedUntil);
        long next = record.next();
        if (next <= pausedUntil) {
            next = pausedUntil == Timetable.NEVER
                    ? Timetable.NEVER
                    : timetables
                            .ask(
                                    task,
                                    List.of("after", record, pausedUntil),
                                    () -> task.spec.timetable().after(record, pausedUntil))
                            .orElse(Timetable.NEVER);
        }
        Run run = record.run();
        LastFire last = run == null
                ? null
                : new LastFire(
                        Instant.ofEpochMilli(run.scheduled()),
                        Instant.ofEpochMilli(run.started()),
                        record.isRunning() ? null : Instant.ofEpochMilli(run.finished()),
                        run.node().name(),
                        run.outcome());
        Instant nextFire = next == Timetable.NEVER ? null : Instant.ofEpochMilli(next);
        Scope scope = task.spec.isStored() ? Scope.STORED : Scope.PER_CLUSTER;
        return new TaskStatus(task.name, scope, now < pausedUntil, nextFire, last);
    }

    private long endedByNow(long pausedUntil) {
        return Math.min(pausedUntil, store.now());
    }

    private List<LocalTask> known(String task) {
        List<LocalTask> found = tasks.named(task);
        Assert.notEmpty(found, () -> "No per-cluster task is named '" + task + "' on this node");
        return found;
    }

    /** A pause also holds for the task's schedules in other releases, which may lead now or after a rollback. */
    private List<String> withSiblings(String task) {
        List<String> keys = known(task).stream().map(each -> each.key).toList();
        Ledger ledger = new Ledger(store);
        ledger.readAll();
        List<String> siblings =
                ledger.foreign(tasks.byKey().keySet()).getOrDefault(TaskKeys.family(keys.get(0)), List.of());
        return Stream.concat(keys.stream(), siblings.stream()).toList();
    }

    private void edit(List<String> keys, UnaryOperator<TaskRecord> change) {
        Ledger ledger = new Ledger(store);
        keys.forEach(key -> ledger.edit(Map.of(key, row -> change.apply(row.record()))));
        editPause(LongUnaryOperator.identity());
    }

    private void editPause(LongUnaryOperator pausedUntil) {
        new Ledger(store).editPause(pausedUntil);
        onChange.run();
    }
}
