package io.clusterboost.readers.internal.keys;

import io.clusterboost.jdbc.internal.connections.SideConnections;
import io.clusterboost.jdbc.internal.snapshot.Snapshot;
import io.clusterboost.jdbc.internal.snapshot.SnapshotSite;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import java.util.Optional;
import javax.sql.DataSource;

/** How a parallel step reads a source at one point in time. */
public interface SnapshotTraits<T> {

    SnapshotChoice choice();

    DataSource dataSource();

    /**
     * Empty if the database has no snapshots.
     *
     * @param settings of the plan that is to go on; empty for a new one
     */
    Optional<SnapshotSite> site(String settings, SideConnections side);

    /** The source with all its queries under this snapshot. */
    Source<T> at(Snapshot snapshot);

    /** Copies the rows to a new table. Any node reads that table by a plan that the returned source has made. */
    Source<T> copiedTo(String table, SideConnections side);
}
