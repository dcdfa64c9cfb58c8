package io.clusterboost.scheduler.internal.jdbc;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.election.Lease;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.support.Names;
import java.time.Duration;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/**
 * Keeps the claims of an application's own election in a database. The node keeps a heartbeat there but never contends,
 * so a claim is fenced by its record's version alone, which is enough for an instant to start at most once.
 */
public final class DatabaseClaims {

    private static final Log log = LogFactory.getLog(DatabaseClaims.class);
    private static final Duration ROUND = Duration.ofSeconds(1);

    private final JdbcContest contest;
    private final ElectionSchedules schedules;
    private final Loop loop = new Loop("leader-heartbeat", this::round);

    public DatabaseClaims(LeaderElection election, String name, DataSource dataSource, Duration lease) {
        NodeId node = NodeId.fresh(Names.fit(election.getNodeName()));
        this.contest = new JdbcContest(
                new Contest.Entrant(name, node, new Lease(System::nanoTime), loop::wake), dataSource, lease);
        this.schedules =
                new ElectionSchedules(election, name, node, contest.store().withoutTerms());
    }

    public ElectionSchedules schedules() {
        return schedules;
    }

    public void start() {
        contest.prepare();
        loop.start();
    }

    public void close() {
        loop.close();
        schedules.close();
        try {
            contest.close();
        } catch (DataAccessException failure) {
            log.warn("Could not leave the store, so other nodes wait for this one's heartbeat to end: " + failure);
        }
    }

    private Duration round() {
        contest.round(false);
        return ROUND;
    }
}
