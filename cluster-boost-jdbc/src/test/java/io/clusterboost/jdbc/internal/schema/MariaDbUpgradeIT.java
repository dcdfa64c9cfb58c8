package io.clusterboost.jdbc.internal.schema;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbUpgradeIT extends UpgradeContract {

    MariaDbUpgradeIT() {
        super(TestDatabase.mariadb());
    }

    @Override
    String waitingAlters() {
        return "select count(*) from information_schema.processlist where state like '%metadata lock'";
    }
}
