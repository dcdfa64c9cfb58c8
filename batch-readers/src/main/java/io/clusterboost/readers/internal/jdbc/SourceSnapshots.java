package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.connections.SideConnections;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.dialect.Snapshots;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.snapshot.Snapshot;
import io.clusterboost.jdbc.internal.snapshot.SnapshotSite;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.SnapshotTraits;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.KeyCheck;
import io.clusterboost.readers.internal.query.PlanningSession;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import io.clusterboost.readers.internal.query.WorkTable;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.util.function.SingletonSupplier;

/**
 * The snapshots of a table or a query.
 *
 * @param rebuilt the same source on other selections
 */
public record SourceSnapshots<T>(Selections selections, JdbcOptions options, Function<Selections, Source<T>> rebuilt)
        implements SnapshotTraits<T> {

    @Override
    public SnapshotChoice choice() {
        return options.snapshot;
    }

    @Override
    public DataSource dataSource() {
        return options.dataSource;
    }

    @Override
    public Optional<SnapshotSite> site(String settings, SideConnections side) {
        return site(PlanningSession.in(settings).applyTo(options), side);
    }

    private Optional<SnapshotSite> site(JdbcOptions planned, SideConnections side) {
        Rows rows = new Rows(planned, SingletonSupplier.of(() -> Selection.of(planned))::obtain);
        return Dialect.of(options.dataSource)
                .snapshots()
                .map(dialect -> new SnapshotSite(planned.dataSource, options.dataSource, dialect, rows, side));
    }

    @Override
    public Source<T> at(Snapshot snapshot) {
        return rebuilt.apply(selections.at(snapshot));
    }

    @Override
    public Source<T> copiedTo(String table, SideConnections side) {
        PlanningSession session = selections.begin(options.usersSql());
        JdbcOptions planned = session.applyTo(options);
        SnapshotSite site = site(planned, side)
                .orElseThrow(() -> new BadDataException("The rows of " + options.describe()
                        + " cannot be stored: snapshot() needs PostgreSQL, MariaDB, MySQL or H2."));
        Selection whole = Selection.of(planned);
        // Checking a query's key would run it once more. Planning checks it in the work table.
        Selection rows = options.query ? whole : new KeyCheck(whole).settle(options.key.size());
        selections.requireFit(rows);
        return rebuilt.apply(selections.plannedIn(session.reading(WorkTable.create(table, rows, planned, site))));
    }

    private record Rows(JdbcOptions options, Supplier<Selection> selection) implements Snapshots.Rows {

        @Override
        public Snapshots.Query touch() {
            return selection.get().noRows();
        }

        @Override
        public Set<String> tables() {
            Selection found = selection.get();
            // What has a key of its own is no view.
            if (found.key().declaredUnique()) {
                return Set.of(found.from().text());
            }
            return new NamedTables(new Sql(options.dataSource), found.dialect())
                    .in(options.query ? options.from : "from " + found.from().text());
        }

        @Override
        public String usersSql() {
            return options.usersSql();
        }
    }
}
