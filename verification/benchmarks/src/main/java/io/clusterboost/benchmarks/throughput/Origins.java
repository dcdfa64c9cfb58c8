package io.clusterboost.benchmarks.throughput;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.harness.Options;
import io.clusterboost.test.TestDatabase;
import java.util.HashMap;
import java.util.Map;
import javax.sql.DataSource;

/** Where a contender reads: its own database, or another that a run's options name. The pools last as long as the process. */
final class Origins {

    /** In another database the table has the target's name, since that is all that pg_dump and its like can copy to. */
    record Origin(DataSource pool, String table) {}

    private final DataSource own;
    private final Map<String, DataSource> others = new HashMap<>();

    Origins(DataSource own) {
        this.own = own;
    }

    static String asOptions(TestDatabase other) {
        return " origin=%s origin-user=%s origin-password=%s"
                .formatted(other.url(), other.username(), other.password());
    }

    Origin of(Options options) {
        String url = options.text("origin", "");
        return url.isEmpty()
                ? new Origin(own, "source")
                : new Origin(others.computeIfAbsent(url, unused -> pool(url, options)), "target");
    }

    private static DataSource pool(String url, Options options) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setUsername(options.text("origin-user", ""));
        pool.setPassword(options.text("origin-password", ""));
        return pool;
    }
}
