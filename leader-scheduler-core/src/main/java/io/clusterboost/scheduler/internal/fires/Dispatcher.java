package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.Run;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.Decision;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Fires what is due. Only the leader claims, with one conditional write for a batch of fires; every node records how
 * its own runs ended. It has no thread or clock of its own: each {@link #step()} says when the next is due.
 */
final class Dispatcher {

    private static final Log log = LogFactory.getLog(Dispatcher.class);

    /** How soon an election that announces nothing is noticed. */
    private static final Duration LONGEST_REST = Duration.ofMillis(250);

    private static final Duration AFTER_LOST_RACE = Duration.ofMillis(50);

    private static final long FLUSH_WAIT_SECONDS = 5;

    private final Lock stepping = new ReentrantLock();
    private final TimetableCalls timetables;
    private final LeaderElection election;
    private final NodeId self;
    private final FireStore store;
    private final Map<String, LocalTask> tasks;
    private final Ledger ledger;
    private final OpenClaims claims;
    private final LeaderView view;
    private final OverdueWatch overdue;
    private final OwnOffer offer;
    private final Handover handover;
    private long claimNumber = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);

    /** @param tasks by key; other threads may change it */
    Dispatcher(
            LeaderElection election,
            NodeId self,
            FireStore store,
            Map<String, LocalTask> tasks,
            TimetableCalls timetables,
            Runnable wake) {
        this.timetables = timetables;
        this.election = election;
        this.self = self;
        this.store = store;
        this.tasks = tasks;
        this.ledger = new Ledger(store);
        this.overdue = new OverdueWatch(store, timetables);
        this.claims = new OpenClaims(election, store, timetables, wake);
        this.view = new LeaderView(store, ledger, self, claims, timetables);
        this.offer = new OwnOffer(store, self);
        this.handover = new Handover(store, ledger, self, claims::anyNeedsTerm);
    }

    Duration step() {
        List<Ticket> asking = claims.review();
        stepping.lock();
        try {
            claims.settle(ledger);
            claims.reinstate(ledger);
            OptionalLong term = election.getTerm();
            if (term.isPresent() && !offer.isCandidate()) {
                // An application's own election does not know that this node has stopped firing.
                election.relinquishLeadership();
            } else if (term.isPresent()) {
                overdue.leading();
                return lead(term.getAsLong());
            }
            if (store.isOpen()) {
                offer.publishIfDue(tasks.values());
                overdue.following(tasks.values());
            }
            return LONGEST_REST;
        } catch (RuntimeException failure) {
            view.storeFailed();
            throw failure;
        } finally {
            stepping.unlock();
            asking.stream()
                    .filter(ticket -> ticket.isAsking() && !ticket.awaitsTimetable())
                    .forEach(Ticket::dismiss);
        }
    }

    /** Gives back what has not started, records what has ended, and tells a successor what this node has. */
    void flush() {
        boolean betweenSteps = awaitStep();
        try {
            settle();
            if (betweenSteps) {
                offer.publish(tasks.values());
            }
        } finally {
            if (betweenSteps) {
                stepping.unlock();
            }
        }
    }

    /** Leaves other nodes free to run this one's tasks. It works beside a step that does not end. */
    void settle() {
        claims.dismissUnstarted();
        claims.settle(new Ledger(store));
        view.invalidate();
    }

    private boolean awaitStep() {
        try {
            return stepping.tryLock() || stepping.tryLock(FLUSH_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Does not wait for a step, which the store may be holding up. */
    void leadershipChanged() {
        claims.review();
    }

    OpenClaims claims() {
        return claims;
    }

    LeaderView view() {
        return view;
    }

    OwnOffer offer() {
        return offer;
    }

    List<Ticket.Running> runs() {
        return claims.runs();
    }

    private Duration lead(long term) {
        FireStore.Fence fence = view.refresh(term, tasks);
        Agenda agenda = new Agenda(tasks, ledger, claims.all(), timetables, term, view.pausedUntil(), store.now());
        for (List<Agenda.Item<Decision.Start>> batch : Ledger.batches(agenda.starts)) {
            if (!claim(batch, fence)) {
                return lostRace();
            }
        }
        if (!agenda.skips.isEmpty()) {
            // One batch a step, so that planning many new tasks holds up no fire.
            return skip(Ledger.batches(agenda.skips).get(0), fence) ? Duration.ZERO : lostRace();
        }
        if (!claims.anyUnstarted() && handover.isDue(tasks.values(), view.pausedUntil(), view.isJudging())) {
            election.relinquishLeadership();
            return LONGEST_REST;
        }
        long rest = Math.min(agenda.nextDue, view.nextPoll()) - store.now();
        return Duration.ofMillis(Math.max(0, Math.min(rest, LONGEST_REST.toMillis())));
    }

    private Duration lostRace() {
        view.invalidate();
        return AFTER_LOST_RACE;
    }

    private boolean claim(List<Agenda.Item<Decision.Start>> batch, FireStore.Fence fence) {
        List<Claim> sent = new ArrayList<>();
        Map<String, TaskRecord> records = new HashMap<>();
        for (Agenda.Item<Decision.Start> item : batch) {
            Decision.Start start = item.decision();
            String id = fence.term() + "-" + ++claimNumber;
            Run run = new Run(
                    id, self, start.scheduled(), start.attempt(), start.requested(), store.now(), 0, Outcome.RUNNING);
            sent.add(new Claim(
                    item.task(),
                    run,
                    fence.term(),
                    ledger.row(item.task().key),
                    start.record().next()));
            records.put(item.task().key, start.record().withRun(run));
        }
        sent.forEach(claims::add);
        boolean accepted = send(sent, records, fence);
        List<Claim> won = new ArrayList<>();
        for (Claim claim : sent) {
            if (ledger.row(claim.task().key).record().isClaimedAs(claim.run().claim())) {
                won.add(claim);
            } else {
                claims.remove(claim);
            }
        }
        claims.launch(won);
        return accepted;
    }

    /** Leaves the ledger showing which claims were accepted, or else withdraws them all. */
    private boolean send(List<Claim> sent, Map<String, TaskRecord> records, FireStore.Fence fence) {
        try {
            boolean accepted = ledger.write(records, fence);
            if (!accepted) {
                ledger.read(List.copyOf(records.keySet()));
            }
            return accepted;
        } catch (RuntimeException replyLost) {
            sent.forEach(claims::withdraw);
            throw replyLost;
        }
    }

    private boolean skip(List<Agenda.Item<Decision.Skip>> batch, FireStore.Fence fence) {
        Map<String, TaskRecord> records = new HashMap<>();
        batch.forEach(item -> records.put(item.task().key, item.decision().record()));
        if (!ledger.write(records, fence)) {
            return false;
        }
        for (Agenda.Item<Decision.Skip> item : batch) {
            LocalTask task = item.task();
            task.plannedIn = OptionalLong.of(fence.term());
            if (item.decision().dropped() != 0) {
                task.counts.dropped.incrementAndGet();
                log.warn("Dropped the fire of %s for %s: it is older than the catch-up time of %s%s"
                        .formatted(
                                task.name,
                                Instant.ofEpochMilli(item.decision().dropped()),
                                task.spec.options().catchUp(),
                                task.spec.options().misfireThreshold() == null
                                        ? ""
                                        : ", or its trigger skips misfires"));
            }
        }
        return true;
    }
}
