package io.clusterboost.scheduler.internal.jdbc;

import io.clusterboost.jdbc.internal.connections.LeaseDataSource;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.schema.Schema;
import io.clusterboost.scheduler.JdbcLeaderElection;
import io.clusterboost.scheduler.internal.election.Contest;
import io.clusterboost.scheduler.internal.election.Lease;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.StoreClock;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.JdbcTemplate;

/** The lease in {@code cb_leader}, and each node's heartbeat in {@code cb_leader_node}. */
public final class JdbcContest implements Contest {

    private static final Log log = LogFactory.getLog(JdbcContest.class);

    private static final Schema SCHEMA = new Schema(
            JdbcLeaderElection.class,
            "leader-scheduler",
            1,
            List.of(
                    "create table cb_leader (election {name} not null primary key, term {long} not null, holder {name},"
                            + " expires_at {long} not null, revision {long} not null, paused_until {long} not null)",
                    "create table cb_leader_node (election {name} not null, node_id {name} not null,"
                            + " expires_at {long} not null, primary key (election, node_id))",
                    "create table cb_leader_task (election {name} not null, task {name} not null, version {long} not null,"
                            + " state {text} not null, primary key (election, task))"));

    /** A follower's poll: quick enough for a handover in half a second, and with its heartbeat under three a second. */
    private static final Duration POLL = Duration.ofMillis(430);

    private static final Duration HEARTBEAT = Duration.ofMillis(2200);
    private static final Duration SHORTEST_NODE_LEASE = Duration.ofSeconds(6);
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(3);

    private record Seat(long term, @Nullable String holder, long expiresAt, long now) {}

    private final String election;
    private final String self;
    private final Lease lease;
    private final Duration length;
    private final DataSource origin;
    private final LeaseDataSource connections;
    private final Sql sql;
    private final StoreClock clock = new StoreClock(System::nanoTime);
    private final JdbcFireStore store;
    private final FirstContact contact;
    private boolean seatSeen;
    private long nextHeartbeat = System.nanoTime();
    private long nextAttempt = System.nanoTime();

    public JdbcContest(Entrant entrant, DataSource origin, Duration length) {
        this.election = entrant.election();
        this.self = entrant.node().value();
        this.lease = entrant.lease();
        this.length = length;
        this.origin = origin;
        this.connections = new LeaseDataSource(origin, CALL_TIMEOUT);
        this.sql = new Sql(connections);
        this.contact = new FirstContact(sql, this::install);
        this.store = new JdbcFireStore(sql, election, clock, contact::isMade);
    }

    @Override
    public void prepare() {
        try {
            round(false);
        } catch (DataAccessException failure) {
            if (!SqlErrors.isTransient(failure)) {
                throw failure;
            }
        }
    }

    @Override
    public Duration round(boolean candidate) {
        if (!contact.make()) {
            return POLL;
        }
        try {
            OptionalLong term = lease.term();
            if (term.isPresent()) {
                renew(term.getAsLong());
            }
            heartbeat();
            if (lease.term().isEmpty()) {
                contend(candidate && System.nanoTime() - nextAttempt >= 0);
            }
        } catch (BadSqlGrammarException tablesGone) {
            lease.revoke();
            SCHEMA.ensure(origin);
            throw tablesGone;
        }
        return lease.term().isPresent() ? Duration.ofMillis(Math.min(length.toMillis() / 4, 1000)) : POLL;
    }

    @Override
    public void resign() {
        if (!contact.isMade()) {
            return;
        }
        nextAttempt = System.nanoTime() + POLL.multipliedBy(2).toNanos();
        sql.update(
                "update cb_leader set holder = null, expires_at = 0 where election = ? and holder = ?", election, self);
    }

    @Override
    public Optional<NodeId> leader() {
        return seat().filter(seat -> seat.expiresAt() > seat.now())
                .map(Seat::holder)
                .map(NodeId::new);
    }

    @Override
    public JdbcFireStore store() {
        return store;
    }

    @Override
    public void close() {
        try (connections) {
            if (contact.isMade()) {
                sql.update("delete from cb_leader_node where election = ? and node_id = ?", election, self);
            }
        }
    }

    private void install() {
        SCHEMA.ensureUsable(origin);
        warnIfPrivate();
    }

    private void warnIfPrivate() {
        String url = new JdbcTemplate(connections)
                .execute((Connection connection) -> connection.getMetaData().getURL());
        if (url != null && url.matches("jdbc:h2:(?!tcp:|ssl:).*")) {
            log.warn(
                    "The leader is elected in an embedded database. Every node that has a database of its own will lead"
                            + " and run every schedule: set spring.datasource.url or leader.zookeeper.connect-string.");
        }
    }

    private void renew(long term) {
        long asked = System.nanoTime();
        int renewed = sql.update(
                "update cb_leader set expires_at = " + now() + " + ? where election = ? and term = ? and holder = ?",
                length.toMillis(),
                election,
                term,
                self);
        if (renewed == 1) {
            lease.extend(asked, length);
        } else {
            lease.revoke();
        }
    }

    private void contend(boolean willing) {
        Seat seat = seat().orElseGet(this::createSeat);
        seatSeen = true;
        if (willing && (seat.expiresAt() <= seat.now() || self.equals(seat.holder()))) {
            long term = lease.termAfter(seat.term(), seat.now());
            long asked = System.nanoTime();
            int won = sql.update(
                    "update cb_leader set term = ?, holder = ?, expires_at = " + now() + " + ?"
                            + " where election = ? and term = ? and (expires_at <= " + now() + " or holder = ?)",
                    term,
                    self,
                    length.toMillis(),
                    election,
                    seat.term(),
                    self);
            if (won == 1) {
                lease.grant(term, asked, length);
            }
        }
    }

    private Optional<Seat> seat() {
        String query = "select term, holder, expires_at, " + now() + " from cb_leader where election = ?";
        long asked = System.nanoTime();
        Optional<Seat> seat = sql.first(
                query, row -> new Seat(row.getLong(1), row.getString(2), row.getLong(3), row.getLong(4)), election);
        seat.ifPresent(found -> clock.sample(found.now(), asked));
        return seat;
    }

    /** If the row was lost, its holder may not know yet, so the new one begins as taken for a lease. */
    private Seat createSeat() {
        sql.insertIfAbsent(
                "insert into cb_leader (election, term, expires_at, revision, paused_until) values (?, 0, " + now()
                        + " + ?, 0, 0)",
                election,
                seatSeen ? length.toMillis() : 0L);
        return seat().orElseThrow(() -> new DataAccessResourceFailureException("cb_leader lost its new row"));
    }

    private void heartbeat() {
        long asked = System.nanoTime();
        if (asked - nextHeartbeat < 0) {
            return;
        }
        String expiry = now() + " + " + Math.max(SHORTEST_NODE_LEASE.toMillis(), 2 * length.toMillis());
        if (sql.update(
                        "update cb_leader_node set expires_at = " + expiry + " where election = ? and node_id = ?",
                        election,
                        self)
                == 0) {
            sql.update("delete from cb_leader_node where election = ? and expires_at < " + now(), election);
            sql.insertIfAbsent(
                    "insert into cb_leader_node (election, node_id, expires_at) values (?, ?, " + expiry + ")",
                    election,
                    self);
        }
        nextHeartbeat = asked + HEARTBEAT.toNanos();
    }

    private String now() {
        return sql.dialect().nowMillis();
    }
}
