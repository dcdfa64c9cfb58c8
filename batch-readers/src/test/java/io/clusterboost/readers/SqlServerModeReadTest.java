package io.clusterboost.readers;

import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import javax.sql.DataSource;

class SqlServerModeReadTest extends JdbcSuite {

    @Override
    TestDatabase start() {
        return TestDatabase.h2();
    }

    @Override
    DataSource connect(TestDatabase started) {
        return CompatibilityMode.SQL_SERVER.over(started);
    }
}
