package io.clusterboost.jobs;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlRoutinesIT extends RoutinesContract {

    MySqlRoutinesIT() {
        super(TestDatabase.mysql());
    }
}
