package io.clusterboost.failover;

import io.clusterboost.test.PgBouncer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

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
}
