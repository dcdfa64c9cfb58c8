package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbOrderIT extends OrderContract {
    @Override
    TestDatabase database() {
        return TestDatabase.mariadb();
    }

    @Override
    String serialKey() {
        return "bigint auto_increment primary key";
    }

    @Override
    String caselessText() {
        return "varchar(20) collate utf8mb4_general_ci";
    }

    @Override
    String exactText() {
        return "varchar(20) collate utf8mb4_bin";
    }
}
