package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.PgBouncer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The table of faults, with every connection of the nodes through PgBouncer in transaction mode. */
@Tag("servers")
class PgBouncerFaultsIT extends FaultTable {

    @AutoClose
    private PgBouncer bouncer;

    @BeforeAll
    void open() {
        Databases databases = new Databases(Product.POSTGRESQL, Product.POSTGRESQL.server(), ROWS);
        bouncer = PgBouncer.inFrontOf(databases.server());
        open(databases, bouncer::route, bouncer.port());
    }

    @Test
    void anExportKeepsItsSnapshotThoughAHolderFreezesAndEndsThatHoldersSession() {
        startExport();
        String first = run.currentRun();
        Progress before = run.progress();

        manager.freeze();

        run.awaitResumeAfter(before);
        assertThat(run.currentRun()).isEqualTo(first);
        assertThat(run.finish()).isEqualTo(new Comparison(Ledger.ACCOUNTS, 0, 0, 0));
        awaitHolders(0);
        manager.thaw();
        rig.awaitOneCluster();
        assertThat(run.compare().isExact()).isTrue();
    }
}
