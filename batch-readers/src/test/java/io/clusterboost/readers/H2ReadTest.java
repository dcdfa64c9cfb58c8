package io.clusterboost.readers;

import io.clusterboost.test.TestDatabase;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;

class H2ReadTest extends JdbcSuite {

    @AutoClose
    private final TestDatabase database = TestDatabase.h2();

    @Override
    DataSource connect() {
        return database.dataSource();
    }
}
