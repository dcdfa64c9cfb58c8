package io.clusterboost.scheduler.internal.stored;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.ClusterSchedules;
import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Launcher;
import io.clusterboost.scheduler.internal.fires.LocalTask;
import io.clusterboost.scheduler.internal.fires.Ticket;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.timetable.FireRules;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Fires the tasks of a catalog that all nodes share, with the election's claims. The leader reads the catalog whenever
 * it is told of a change, and every node twice a minute. {@code ScheduleManager} controls the tasks by name. Thread-safe.
 */
public final class StoredTasks implements AutoCloseable {

    private static final Duration REFRESH = Duration.ofSeconds(30);

    private final ElectionSchedules schedules;
    private final TaskOptions options;
    private final Supplier<Collection<StoredTask>> catalog;
    private final Map<String, LocalTask> registered = new HashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(Loop.daemons("stored-task"));
    private final Loop loop = new Loop("stored-tasks", this::round);

    /** @param catchUp how late a fire may start */
    public StoredTasks(ClusterSchedules schedules, Duration catchUp, Supplier<Collection<StoredTask>> catalog) {
        this.schedules = (ElectionSchedules) schedules;
        this.options = new TaskOptions("", catchUp, true, false);
        this.catalog = catalog;
    }

    /** Begins to follow the catalog. Call it once the election has started. */
    public void start() {
        schedules.onReload(loop::wake);
        loop.start();
    }

    /** Reads the catalog now, and tells the leader what is new or gone. Call it after each change. */
    public synchronized void refresh() {
        Collection<StoredTask> current = catalog.get();
        Set<String> names = current.stream().map(StoredTask::name).collect(Collectors.toSet());
        forget(registered.values().stream()
                .filter(task -> !names.contains(task.spec.shortName()))
                .toList());
        plan(current.stream()
                .filter(task -> !registered.containsKey(task.name()))
                .map(this::local)
                .toList());
        for (StoredTask task : current) {
            LocalTask local = registered.get(task.name());
            if (local != null && local.future.isDone()) {
                task.retire();
                forget(List.of(local));
            }
        }
    }

    /** The tasks that this node knew at its last refresh, by name. Asks the store. */
    public synchronized Map<String, TaskStatus> statuses() {
        Map<String, TaskStatus> byName = new HashMap<>();
        schedules
                .controls()
                .statuses(registered.values())
                .forEach((task, status) -> byName.put(task.spec.shortName(), status));
        return byName;
    }

    /** The time that decides what is due. */
    public Instant now() {
        return Instant.ofEpochMilli(schedules.store().now());
    }

    /** Whether this node has stood down, as it does first thing when it shuts down. */
    public boolean isLeaving() {
        return !schedules.isCandidate();
    }

    /** Interrupts the runs that are left. */
    @Override
    public void close() {
        loop.close();
        threads.shutdownNow();
    }

    private Duration round() {
        refresh();
        return REFRESH;
    }

    /** Here and not on the leader, which may lack the catalog and learns from the record that the task is due. */
    private void plan(List<LocalTask> tasks) {
        Ledger ledger = new Ledger(schedules.store());
        boolean changed = false;
        for (List<LocalTask> batch : Ledger.batches(tasks)) {
            Map<String, Ledger.Edit> edits = new HashMap<>();
            batch.forEach(task -> edits.put(
                    task.key,
                    row -> row.record().isPlanned()
                            ? null
                            : FireRules.plan(task.spec.timetable(), row.record(), task.added)));
            changed |= ledger.edit(edits);
        }
        if (changed) {
            ledger.notifyLeader();
        }
        for (LocalTask task : tasks) {
            schedules.add(task);
            registered.put(task.spec.shortName(), task);
            var unused = task.future.thenRun(loop::wake);
        }
    }

    private void forget(List<LocalTask> tasks) {
        tasks.forEach(task -> task.future.cancel(false));
        Ledger ledger = new Ledger(schedules.store());
        if (ledger.delete(tasks.stream().map(task -> task.key).toList())) {
            ledger.notifyLeader();
        }
        tasks.forEach(task -> registered.remove(task.spec.shortName()));
    }

    private LocalTask local(StoredTask task) {
        boolean ready = task.canRunHere();
        Launcher launcher = new Launcher() {
            @Override
            public void launch(Ticket ticket) {
                threads.execute(() -> ticket.redeem(fire -> run(task, fire), () -> {}));
            }

            @Override
            public boolean isReady() {
                return ready;
            }
        };
        TaskSpec spec = TaskSpec.exclusive(task.name(), task.recurrence().timetable(), options);
        return new LocalTask(spec, launcher, schedules.store().now());
    }

    private static Outcome run(StoredTask task, Fire fire) {
        try {
            return task.run(fire);
        } catch (InterruptedException closing) {
            return Outcome.CUT_SHORT;
        }
    }
}
