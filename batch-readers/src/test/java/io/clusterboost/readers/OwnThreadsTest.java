package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;

/** What changes when a reader fetches on threads of its own. */
@Timeout(60)
class OwnThreadsTest {

    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    @AutoClose
    private final TestDatabase usual = database("usual");

    @AutoClose
    private final TestDatabase tenant = database("tenant");

    private static TestDatabase database(String owner) {
        TestDatabase database = TestDatabase.h2();
        database.execute("create table notes (id int primary key, owner varchar) as select x, '" + owner
                + "' from system_range(1, 9)");
        return database;
    }

    @Test
    void aDataSourceThatRoutesByThreadIsFollowedOrRefused() {
        record Note(String owner) {}
        AbstractRoutingDataSource routing = new AbstractRoutingDataSource() {
            @Override
            protected Object determineCurrentLookupKey() {
                return TENANT.get();
            }
        };
        routing.setTargetDataSources(Map.of("tenant", tenant.dataSource()));
        routing.setDefaultTargetDataSource(usual.dataSource());
        routing.afterPropertiesSet();
        JdbcSource<Note> notes = new Readers(routing).table("notes", Note.class).pageSize(2);
        assertThat(Reading.all(notes.multithread(2))).hasSize(9).containsOnly(new Note("usual"));

        TENANT.set("tenant");
        try {
            assertThat(Reading.all(notes)).hasSize(9).containsOnly(new Note("tenant"));
            assertThat(Reading.all(notes.cursor())).hasSize(9).containsOnly(new Note("tenant"));
            assertThatThrownBy(() -> Reading.all(notes.multithread(2))).hasMessageContaining("read.using(dataSource)");
            assertThatThrownBy(() -> notes.plan(2)).hasMessageContaining("read.using(dataSource)");
        } finally {
            TENANT.remove();
        }
    }

    @Test
    void anUndeclaredExceptionReachesTheStep() {
        RowMapper<String> failing =
                (row, number) -> OwnThreadsTest.<RuntimeException>undeclared(new IOException("gone"));

        assertThatThrownBy(() -> Reading.all(
                        new Readers(usual.dataSource()).table("notes", failing).multithread(2)))
                .hasRootCauseMessage("gone");
    }

    @SuppressWarnings("unchecked") // As Kotlin would throw it.
    private static <E extends Exception> String undeclared(Exception checked) throws E {
        throw (E) checked;
    }
}
