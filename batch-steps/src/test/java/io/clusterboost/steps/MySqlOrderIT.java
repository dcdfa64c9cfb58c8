package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlOrderIT extends OrderContract {
    @Override
    TestDatabase database() {
        return TestDatabase.mysql();
    }

    @Override
    String serialKey() {
        return "bigint auto_increment primary key";
    }

    @Override
    String caselessText() {
        return "varchar(20) collate utf8mb4_0900_ai_ci";
    }

    @Override
    String exactText() {
        return "varchar(20) collate utf8mb4_0900_bin";
    }
}
