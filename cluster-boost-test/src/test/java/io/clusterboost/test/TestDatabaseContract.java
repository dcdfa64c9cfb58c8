package io.clusterboost.test;

import static io.clusterboost.test.Queries.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

interface TestDatabaseContract {

    TestDatabase create();

    @Test
    default void eachDatabaseIsEmptyAndGoesWhenClosed() throws SQLException {
        TestDatabase first = create();
        try (first;
                TestDatabase second = create();
                Connection pooled = first.dataSource().getConnection()) {
            pooled.createStatement().execute("create table t (n int)");
            assertThat(value(first, "select count(*) from t")).isEqualTo("0");
            assertThatThrownBy(() -> value(second, "select count(*) from t")).isInstanceOf(SQLException.class);
        }
        assertThatThrownBy(() -> value(first, "select count(*) from t")).isInstanceOf(SQLException.class);
    }

    @Test
    default void aNewUserHasOnlyTheRightsGranted() throws SQLException {
        try (TestDatabase database = create()) {
            TestDatabase reader = database.createUser();
            database.execute("create table t (n int)", "grant select on t to " + reader.username());
            assertThat(value(reader, "select count(*) from t")).isEqualTo("0");
            assertThatThrownBy(() -> reader.execute("insert into t values (1)")).hasCauseInstanceOf(SQLException.class);
        }
    }
}
