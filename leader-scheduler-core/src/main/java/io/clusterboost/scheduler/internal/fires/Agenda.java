package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.TaskKeys;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.Decision;
import io.clusterboost.scheduler.internal.timetable.FireRules;
import io.clusterboost.scheduler.internal.timetable.SiblingRecords;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** One pass over the tasks: what the leader will store and start now, and when it has to look again. */
final class Agenda {

    /** A decision to write, for one task. */
    record Item<D extends Decision>(LocalTask task, D decision) {}

    final List<Item<Decision.Start>> starts = new ArrayList<>();
    final List<Item<Decision.Skip>> skips = new ArrayList<>();
    long nextDue = Timetable.NEVER;

    private final Set<String> busy = new HashSet<>();

    private final TimetableCalls timetables;
    private final long term;
    private final long pausedUntil;
    private final long now;

    Agenda(
            Map<String, LocalTask> byKey,
            Ledger ledger,
            Collection<Claim> open,
            TimetableCalls timetables,
            long term,
            long pausedUntil,
            long now) {
        this.timetables = timetables;
        this.term = term;
        this.pausedUntil = pausedUntil;
        this.now = now;
        Collection<LocalTask> tasks = byKey.values();
        Map<String, List<String>> foreign = ledger.foreign(byKey.keySet());
        open.forEach(claim -> occupy(claim.task()));
        tasks.stream().filter(task -> ledger.row(task.key).record().isRunning()).forEach(this::occupy);
        tasks.forEach(task -> consider(task, ledger.row(task.key).record(), siblings(task, foreign, ledger)));
        // Where several triggers share one job, the one that has waited longest goes first.
        starts.sort(Comparator.comparingLong(
                item -> ledger.row(item.task().key).record().next()));
        starts.removeIf(item -> !occupy(item.task()));
    }

    private boolean occupy(LocalTask task) {
        return task.spec.exclusion() == null || busy.add(task.spec.exclusion());
    }

    private static SiblingRecords siblings(LocalTask task, Map<String, List<String>> foreign, Ledger ledger) {
        List<String> keys = foreign.isEmpty() ? null : foreign.get(TaskKeys.family(task.key));
        return keys == null
                ? SiblingRecords.NONE
                : new SiblingRecords(
                        keys.stream().map(key -> ledger.row(key).record()).toList());
    }

    private void consider(LocalTask task, TaskRecord stored, SiblingRecords siblings) {
        task.next = stored.next();
        boolean paused = now < stored.pauseEnd(pausedUntil);
        boolean awaitsOwnEnd = stored.isRunning() && task.spec.timetable().fromEnd();
        task.dueSince = paused || awaitsOwnEnd ? Timetable.NEVER : stored.next();
        if (!task.plannedIn.equals(OptionalLong.of(term))) {
            task.heldSince = Timetable.NEVER;
        }
        if (task.edited.getAndSet(false)) {
            task.plannedIn = OptionalLong.empty();
        }
        Ticket ticket = task.ticket;
        boolean excluded =
                task.spec.exclusion() != null && (busy.contains(task.spec.exclusion()) || siblings.isRunning());
        if (excluded || (ticket != null && ticket.isQueued())) {
            task.heldSince = Math.min(task.heldSince, now);
            return;
        }
        long last = Math.max(task.lastStarted, siblings.last());
        TaskRecord record = last > stored.last() ? stored.withLast(last) : stored;
        if (isPlanned(task, stored, record, siblings)) {
            decide(task, record).ifPresent(decision -> add(task, record, decision));
        }
    }

    /** False until the store has a record that is squared with the timetable. */
    private boolean isPlanned(LocalTask task, TaskRecord stored, TaskRecord record, SiblingRecords siblings) {
        if (record.isPlanned() && task.plannedIn.equals(OptionalLong.of(term))) {
            return true;
        }
        long since = Math.min(
                now, Math.max(task.added, now - task.spec.options().catchUp().toMillis()));
        Optional<TaskRecord> planned = timetables.ask(
                task,
                List.of("plan", term, record),
                () -> record.isPlanned()
                        ? FireRules.plan(task.spec.timetable(), record, since)
                        : siblings.plan(task.spec, record, now));
        if (planned.equals(Optional.of(stored))) {
            task.plannedIn = OptionalLong.of(term);
            return true;
        }
        planned.ifPresent(changed -> skips.add(new Item<>(task, new Decision.Skip(changed, 0))));
        return false;
    }

    private Optional<Decision> decide(LocalTask task, TaskRecord record) {
        long heldSince = task.heldSince;
        Supplier<Decision> rules =
                () -> FireRules.decide(task.spec, record, pausedUntil, heldSince, task.readySince, now);
        return FireRules.asksTimetable(record, pausedUntil, now)
                ? timetables.ask(task, List.of("decide", term, record, pausedUntil), rules)
                : Optional.of(rules.get());
    }

    private void add(LocalTask task, TaskRecord record, Decision decision) {
        if (!(decision instanceof Decision.Start)) {
            task.heldSince = Timetable.NEVER;
        }
        if (decision instanceof Decision.Start start && task.launcher.isReady()) {
            starts.add(new Item<>(task, start));
        } else if (decision instanceof Decision.Skip skip) {
            skips.add(new Item<>(task, skip));
        } else if (decision instanceof Decision.Wait wait) {
            nextDue = Math.min(nextDue, wait.until());
            if (record.next() == Timetable.NEVER && !record.isRunning()) {
                task.future.complete(null);
            }
        }
    }
}
