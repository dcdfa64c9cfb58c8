package io.clusterboost.scheduler.internal.election;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.store.NodeId;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.dao.DataAccessException;

/** One node's part in an election, from joining to leaving: the rounds, the events and the schedules. */
public final class Candidacy {

    private static final Log log = LogFactory.getLog(Candidacy.class);

    private final Lease lease;
    private final Loop loop = new Loop("leader-election", this::round);
    private final Contest contest;
    private final ElectionSchedules schedules;
    private final LeadershipEvents announcer;
    private final Object rounds = new Object();
    private volatile boolean standing;
    private volatile boolean candidate;
    private boolean benched;

    public Candidacy(
            LeaderElection election,
            String name,
            Lease lease,
            Function<Contest.Entrant, Contest> contests,
            ApplicationEventPublisher events) {
        NodeId node = NodeId.fresh(election.getNodeName());
        this.lease = lease;
        this.contest = contests.apply(new Contest.Entrant(name, node, lease, loop::wake));
        this.schedules = new ElectionSchedules(election, name, node, contest.store());
        this.announcer = new LeadershipEvents(election, lease, schedules::leadershipChanged, events);
    }

    public ElectionSchedules schedules() {
        return schedules;
    }

    public boolean isStanding() {
        return standing;
    }

    public void stand(boolean asCandidate) {
        candidate = asCandidate;
        synchronized (rounds) {
            contest.prepare();
        }
        standing = true;
        schedules.setCandidate(asCandidate);
        loop.start();
        loop.wake();
    }

    /** Stops being a candidate. The heartbeat goes on, as it keeps others from overlapping what still runs here. */
    public void standDown() {
        standing = false;
        schedules.setCandidate(false);
        resign();
        announcer.awaitListeners();
    }

    public void relinquish() {
        if (lease.term().isPresent()) {
            resign();
        }
    }

    public Map<String, Boolean> participants() {
        Optional<NodeId> leader = contest.leader();
        Map<String, Boolean> byName = new TreeMap<>();
        for (NodeId node : contest.store().liveNodes()) {
            byName.merge(node.name(), leader.equals(Optional.of(node)), Boolean::logicalOr);
        }
        return byName;
    }

    public void close() {
        loop.close();
        schedules.close();
        announcer.close();
        unlessUnreachable("leave", contest::close);
    }

    private void resign() {
        lease.revoke();
        announcer.check();
        // The successor should find finished runs recorded, and unstarted claims withdrawn.
        schedules.flush();
        synchronized (rounds) {
            lease.revoke();
            unlessUnreachable("resign from", contest::resign);
        }
        announcer.check();
        loop.wake();
    }

    private Duration round() {
        try {
            synchronized (rounds) {
                // A leader is deposed by its watchdog. A follower must leave the queue, or its turn would block it.
                boolean stalled =
                        schedules.watchdog().isStalled() && lease.term().isEmpty();
                if (stalled && !benched) {
                    contest.resign();
                }
                benched = stalled;
                return contest.round(standing && candidate && !stalled);
            }
        } finally {
            announcer.check();
        }
    }

    private static void unlessUnreachable(String intent, Runnable call) {
        try {
            call.run();
        } catch (DataAccessException failure) {
            log.warn("Could not " + intent + " the election, so other nodes wait for the lease to end: " + failure);
        }
    }
}
