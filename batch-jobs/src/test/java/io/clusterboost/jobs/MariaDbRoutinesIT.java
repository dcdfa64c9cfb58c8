package io.clusterboost.jobs;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbRoutinesIT extends RoutinesContract {

    MariaDbRoutinesIT() {
        super(TestDatabase.mariadb());
    }
}
