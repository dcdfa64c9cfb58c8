package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.FireRules;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This node's claims, from before they are sent until the store has recorded how they ended. Thread-safe. */
final class OpenClaims {

    private static final long REINSTATE_MILLIS = 2000;

    /** How a claim ended: with a run, or withdrawn. */
    private record Ending(Claim claim, @Nullable Run run) {}

    private final LeaderElection election;
    private final FireStore store;
    private final TimetableCalls timetables;
    private final Runnable wake;
    private final Map<String, Claim> open = new ConcurrentHashMap<>();
    private final Queue<Ending> endings = new ConcurrentLinkedQueue<>();
    private final Set<Ticket> tickets = ConcurrentHashMap.newKeySet();
    private final List<Consumer<TaskFailure>> failureListeners = new CopyOnWriteArrayList<>();
    private long reinstated;

    OpenClaims(LeaderElection election, FireStore store, TimetableCalls timetables, Runnable wake) {
        this.timetables = timetables;
        this.election = election;
        this.store = store;
        this.wake = wake;
    }

    long now() {
        return store.now();
    }

    void wake() {
        wake.run();
    }

    boolean holds(Claim claim) {
        return election.holds(claim.term());
    }

    Collection<Claim> all() {
        return open.values();
    }

    boolean contains(Run run) {
        return open.containsKey(run.claim());
    }

    void add(Claim claim) {
        open.put(claim.run().claim(), claim);
    }

    /** For a claim that the store has certainly refused. */
    void remove(Claim claim) {
        open.remove(claim.run().claim());
    }

    /**
     * Sends claims that the store has accepted on their way to threads. All get their tickets first, so that they can be
     * given back if a scheduler does not return.
     */
    void launch(List<Claim> accepted) {
        List<LocalTask> issued = new ArrayList<>();
        for (Claim claim : accepted) {
            Ticket asking = claim.task().ticket;
            if (asking == null || !asking.offer(claim)) {
                Ticket ticket = new Ticket(this, claim);
                claim.task().ticket = ticket;
                tickets.add(ticket);
                issued.add(claim.task());
            }
        }
        for (LocalTask task : issued) {
            Ticket ticket = Objects.requireNonNull(task.ticket);
            try {
                task.launcher.launch(ticket);
            } catch (RuntimeException | LinkageError refusal) {
                ticket.refused(refusal);
            }
        }
    }

    /** Reviews every ticket, and returns those that hold a thread and ask for a claim. */
    List<Ticket> review() {
        long now = now();
        tickets.removeIf(Ticket::isOver);
        tickets.forEach(ticket -> ticket.review(now));
        return tickets.stream().filter(Ticket::isAsking).toList();
    }

    List<Ticket.Running> runs() {
        return tickets.stream().flatMap(ticket -> ticket.running().stream()).toList();
    }

    boolean anyNeedsTerm() {
        return runs().stream().map(Ticket.Running::claim).anyMatch(claim -> claim.task().needsTerm && holds(claim));
    }

    boolean anyUnstarted() {
        return tickets.stream().anyMatch(Ticket::holdsUnstartedClaim);
    }

    void dismissUnstarted() {
        tickets.forEach(Ticket::dismiss);
    }

    RunningFire start(Claim claim, long now) {
        LocalTask task = claim.task();
        Run run = claim.run();
        if (!run.requested()) {
            task.lastStarted = run.scheduled();
        }
        task.dueSince = Timetable.NEVER;
        task.heldSince = Timetable.NEVER;
        task.counts.started.incrementAndGet();
        task.counts.latenessMillis.addAndGet(Math.max(0, now - run.scheduled()));
        return new RunningFire(task.name, Instant.ofEpochMilli(run.scheduled()), claim.term(), () -> {
            task.needsTerm = true;
            return holds(claim);
        });
    }

    void end(Claim claim, long started, Outcome outcome) {
        // A stored task that leaves its run to the next leader has lost nothing.
        if (outcome != Outcome.CUT_SHORT) {
            claim.task().counts.ended(outcome).incrementAndGet();
        }
        endings.add(new Ending(claim, claim.run().ended(started, now(), outcome)));
        wake();
    }

    void onFailure(Consumer<TaskFailure> listener) {
        failureListeners.add(listener);
    }

    void report(TaskFailure failure) {
        failureListeners.forEach(listener -> listener.accept(failure));
    }

    /** For a claim whose run will not start, or whose reply was lost. */
    void withdraw(Claim claim) {
        endings.add(new Ending(claim, null));
        wake();
    }

    /** Records the endings. It needs no leadership, and what an outage holds up is kept for the next call. */
    synchronized void settle(Ledger ledger) {
        List<Ending> pending = List.copyOf(endings);
        for (List<Ending> batch : Ledger.batches(pending)) {
            Map<String, Ledger.Edit> edits = new HashMap<>();
            batch.forEach(ending -> edits.merge(ending.claim().task().key, edit(ending), Ledger.Edit::andThen));
            ledger.edit(edits);
            if (batch.stream().anyMatch(ending -> ending.run() == null && !holds(ending.claim()))) {
                ledger.notifyLeader();
            }
            batch.forEach(ending -> remove(endings.remove().claim()));
        }
    }

    /** Puts back on record the runs that a later leader gave up while this node was silent, so that no more overlap them. */
    void reinstate(Ledger ledger) {
        if (Math.abs(now() - reinstated) < REINSTATE_MILLIS) {
            return;
        }
        reinstated = now();
        List<Claim> outliving = runs().stream()
                .map(Ticket.Running::claim)
                .filter(claim -> !holds(claim) && claim.task().spec.exclusion() != null)
                .toList();
        for (List<Claim> batch : Ledger.batches(outliving)) {
            Map<String, Ledger.Edit> edits = new HashMap<>();
            batch.forEach(claim -> edits.put(claim.task().key, row -> FireRules.reinstate(row.record(), claim.run())));
            if (ledger.edit(edits)) {
                ledger.notifyLeader();
            }
        }
    }

    private Ledger.Edit edit(Ending ending) {
        Claim claim = ending.claim();
        Run run = ending.run();
        return row -> {
            TaskRecord record = row.record();
            if (record.isClaimedAs(claim.run().claim())) {
                return run != null
                        ? timetables.end(claim.task(), record, run)
                        : FireRules.withdraw(claim.before().record(), record);
            }
            // A claim whose reply was lost may still be on its way. A new version makes sure that it fails.
            return run == null && row.version() == claim.before().version() ? record : null;
        };
    }
}
