package io.clusterboost.scheduler;

import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.jdbc.JdbcContest;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Elects through one row of a database: whoever finds its lease expired, by the database's clock, takes it by
 * compare-and-set. Every statement commits by itself and uses no session state, so a frozen node holds no lock and
 * PgBouncer may stand between. It keeps up to three connections outside the application's pool.
 */
public final class JdbcLeaderElection extends AbstractLeaderElection {

    private static final Duration SHORTEST_LEASE = Duration.ofSeconds(1);

    private @Nullable DataSource dataSource;
    private Duration lease = Duration.ofSeconds(3);

    public JdbcLeaderElection() {}

    public JdbcLeaderElection(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    public void setDataSource(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    /** How long a silent leader keeps its place. Defaults to 3 seconds. */
    public void setLease(Duration lease) {
        Assert.isTrue(
                lease.compareTo(SHORTEST_LEASE) >= 0, () -> "The leader's lease must be 1s or more, not " + lease);
        this.lease = lease;
    }

    @Override
    Contest newContest(Contest.Entrant entrant) {
        Assert.state(dataSource != null, "JdbcLeaderElection needs its dataSource property");
        return new JdbcContest(entrant, dataSource, lease);
    }
}
