package io.clusterboost.readers;

import io.clusterboost.test.TestDatabase;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;

class PostgresReadTest extends JdbcSuite {

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @Override
    DataSource connect() {
        return database.dataSource();
    }

    @Override
    Object uuid(UUID value) {
        return value;
    }
}
