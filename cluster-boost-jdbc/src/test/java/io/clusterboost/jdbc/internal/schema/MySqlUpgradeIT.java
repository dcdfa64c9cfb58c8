package io.clusterboost.jdbc.internal.schema;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("mysql")
class MySqlUpgradeIT extends UpgradeContract {

    MySqlUpgradeIT() {
        super(TestDatabase.mysql());
    }

    @Override
    String waitingAlters() {
        return "select count(*) from information_schema.processlist where state like '%metadata lock'";
    }
}
