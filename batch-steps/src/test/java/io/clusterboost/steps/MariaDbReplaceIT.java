package io.clusterboost.steps;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbReplaceIT extends ReplaceContract {

    @Override
    TestDatabase database() {
        return TestDatabase.mariadb();
    }

    @Override
    String grantRows(String user) {
        return "grant select, insert, update, delete on " + rig.database.name() + ".* to " + user;
    }

    @Override
    String writeStamp() {
        return "datetime(6) default now(6) on update now(6)";
    }
}
