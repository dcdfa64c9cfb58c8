package io.clusterboost.test;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

class TestDatabaseTest {

    @Nested
    class Postgres implements TestDatabaseContract {
        @Override
        public TestDatabase create() {
            return TestDatabase.postgres();
        }
    }

    @Nested
    class H2 implements TestDatabaseContract {
        @Override
        public TestDatabase create() {
            return TestDatabase.h2();
        }
    }

    @Nested
    @Tag("servers")
    class MariaDb implements TestDatabaseContract {
        @Override
        public TestDatabase create() {
            return TestDatabase.mariadb();
        }
    }
}
