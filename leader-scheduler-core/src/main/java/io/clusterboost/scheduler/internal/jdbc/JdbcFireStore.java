package io.clusterboost.scheduler.internal.jdbc;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.StoreClock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessResourceFailureException;

/**
 * Tasks' records in {@code cb_leader_task}. A batch is written by one statement, not a transaction, so a leader that
 * freezes half-way leaves no row locked.
 */
final class JdbcFireStore implements FireStore {

    private static final String SELECT = "select task, version, state from cb_leader_task where election = ?";
    private static final Sql.Row<Entry> ENTRY = row -> new Entry(row.getString(1), row.getLong(2), row.getString(3));

    private final Sql sql;
    private final String election;
    private final StoreClock clock;
    private final BooleanSupplier open;
    private final boolean checksTerms;

    JdbcFireStore(Sql sql, String election, StoreClock clock, BooleanSupplier open) {
        this(sql, election, clock, open, true);
    }

    private JdbcFireStore(Sql sql, String election, StoreClock clock, BooleanSupplier open, boolean checksTerms) {
        this.open = open;
        this.checksTerms = checksTerms;
        this.sql = sql;
        this.election = election;
        this.clock = clock;
    }

    /** For a leader that is elected elsewhere. */
    JdbcFireStore withoutTerms() {
        return new JdbcFireStore(sql, election, clock, open, false);
    }

    @Override
    public long now() {
        return clock.millis();
    }

    @Override
    public boolean isOpen() {
        return open.getAsBoolean();
    }

    @Override
    public Control control() {
        String query =
                "select revision, paused_until, " + sql.dialect().nowMillis() + " from cb_leader where election = ?";
        long asked = System.nanoTime();
        Sql.Row<Control> control = row -> {
            clock.sample(row.getLong(3), asked);
            return new Control(row.getLong(1), row.getLong(2));
        };
        return sql.first(query, control, election)
                .orElseThrow(
                        () -> new DataAccessResourceFailureException("The election '" + election + "' has not begun"));
    }

    @Override
    public boolean replace(Control next) {
        String statement =
                "update cb_leader set paused_until = ?, revision = revision + 1 where election = ? and revision = ?";
        return sql.update(statement, next.pausedUntil(), election, next.revision()) == 1;
    }

    @Override
    public List<Entry> readAll() {
        return sql.list(SELECT, ENTRY, election);
    }

    @Override
    public List<Entry> read(List<String> keys) {
        Object[] arguments = Stream.concat(Stream.of(election), keys.stream()).toArray();
        return sql.list(SELECT + " and task in (" + marks(keys.size()) + ")", ENTRY, arguments);
    }

    @Override
    public boolean write(List<Entry> entries, @Nullable Fence fence) {
        List<Entry> present =
                entries.stream().filter(entry -> entry.version() != ABSENT).toList();
        return (present.isEmpty() || update(present, fence))
                && entries.stream().filter(entry -> entry.version() == ABSENT).allMatch(this::insert);
    }

    @Override
    public void delete(Entry entry) {
        sql.update(
                "delete from cb_leader_task where election = ? and task = ? and version = ?",
                election,
                entry.key(),
                entry.version());
    }

    @Override
    public Set<NodeId> liveNodes() {
        String query = "select node_id from cb_leader_node where election = ? and expires_at > "
                + sql.dialect().nowMillis();
        return Set.copyOf(sql.list(query, row -> new NodeId(row.getString(1)), election));
    }

    /** Needs no fence: a new record plans or pauses a task, and never claims a fire. */
    private boolean insert(Entry entry) {
        return sql.insertIfAbsent(
                "insert into cb_leader_task (election, task, version, state) values (?, ?, 0, ?)",
                election,
                entry.key(),
                entry.text());
    }

    private boolean update(List<Entry> entries, @Nullable Fence fence) {
        String byTask = "case task" + " when ? then ?".repeat(entries.size()) + " end";
        String statement = "update cb_leader_task set state = " + byTask + ", version = version + 1 where election = ?"
                + " and task in (" + marks(entries.size()) + ") and version = " + byTask;
        List<Object> arguments = new ArrayList<>();
        entries.forEach(entry -> Collections.addAll(arguments, entry.key(), entry.text()));
        arguments.add(election);
        entries.forEach(entry -> arguments.add(entry.key()));
        entries.forEach(entry -> Collections.addAll(arguments, entry.key(), entry.version()));
        if (fence != null) {
            statement += " and exists (select 1 from cb_leader where election = ? and revision = ?"
                    + (checksTerms ? " and term = ?)" : ")");
            Collections.addAll(arguments, election, fence.revision());
            if (checksTerms) {
                arguments.add(fence.term());
            }
        }
        return sql.update(statement, arguments.toArray()) == entries.size();
    }

    private static String marks(int count) {
        return "?" + ", ?".repeat(count - 1);
    }
}
