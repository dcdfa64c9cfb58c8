package io.clusterboost.admin.internal.schedules;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ScheduleStoreIT {

    @Test
    void worksOnPostgres() {
        try (TestDatabase database = TestDatabase.postgres()) {
            ScheduleStoreTest.assertEveryStatementWorks(database.dataSource());
        }
    }

    @Test
    @Tag("servers")
    void worksOnMariaDb() {
        try (TestDatabase database = TestDatabase.mariadb()) {
            ScheduleStoreTest.assertEveryStatementWorks(database.dataSource());
        }
    }
}
