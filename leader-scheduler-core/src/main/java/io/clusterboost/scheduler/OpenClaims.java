package io.clusterboost.scheduler;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/** This node's claims, from before they are sent until the store has recorded how they ended. Thread-safe. */
final class OpenClaims {

    private static final Log log = LogFactory.getLog(OpenClaims.class);

    private static final long REINSTATE_MILLIS = 2000;

    /** How a claim ended: with a run, or withdrawn. */
    private record Ending(Claim claim, @Nullable Run run) {}

    private final LeaderElection election;
    private final FireStore store;
    private final Runnable wake;
    private final Map<String, Claim> open = new ConcurrentHashMap<>();
    private final Queue<Ending> endings = new ConcurrentLinkedQueue<>();
    private final Set<Ticket> tickets = ConcurrentHashMap.newKeySet();
    private long reinstated;

    OpenClaims(LeaderElection election, FireStore store, Runnable wake) {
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

    /** Sends a claim that the store has accepted on its way to a thread. */
    void launch(Claim claim) {
        LocalTask task = claim.task();
        Ticket asking = task.ticket;
        if (asking != null && asking.offer(claim)) {
            return;
        }
        Ticket ticket = new Ticket(this, claim);
        task.ticket = ticket;
        tickets.add(ticket);
        try {
            task.launcher.launch(ticket);
        } catch (RuntimeException refusal) {
            ticket.refused();
            log.info("The scheduler of " + task.name + " refused its fire, which stays due: " + refusal);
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

    Fire start(Claim claim, long now) {
        LocalTask task = claim.task();
        Run run = claim.run();
        if (!run.requested()) {
            task.lastStarted = run.scheduled();
        }
        task.dueSince = Timetable.NEVER;
        task.heldSince = Timetable.NEVER;
        task.counts.started.incrementAndGet();
        task.counts.latenessMillis.addAndGet(Math.max(0, now - run.scheduled()));
        return new Fire(task.name, Instant.ofEpochMilli(run.scheduled()), claim.term(), () -> {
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

    /** For a claim whose run will not start, or whose reply was lost. */
    void withdraw(Claim claim) {
        endings.add(new Ending(claim, null));
        wake();
    }

    /** Records the endings. It needs no leadership, and what an outage holds up is kept for the next call. */
    void settle(Ledger ledger) {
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

    private static Ledger.Edit edit(Ending ending) {
        Claim claim = ending.claim();
        Run run = ending.run();
        return row -> {
            TaskRecord record = row.record();
            if (record.isClaimedAs(claim.run().claim())) {
                return run != null
                        ? FireRules.end(claim.task().spec.timetable(), record, run)
                        : FireRules.withdraw(claim.before().record(), record);
            }
            // A claim whose reply was lost may still be on its way. A new version makes sure that it fails.
            return run == null && row.version() == claim.before().version() ? record : null;
        };
    }
}
