package io.clusterboost.examples.csv2db;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.springframework.stereotype.Component;

/** Finds the database that the parameters {@code db.*} name: PostgreSQL on a listed host, or the application's own. */
@Component
final class Targets implements AutoCloseable {

    private static final Pattern ADDRESS = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:]+])(?::(\\d{1,5}))?");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_$.@-]{1,63}");
    private static final int MOST_POOLS = 32;

    private record Login(String host, int port, String database, String user, String password) {

        @Override
        public String toString() {
            return user + "@" + host + ":" + port + "/" + database;
        }
    }

    private final DataSource own;
    private final Csv2DbProperties properties;
    private final Map<Login, HikariDataSource> pools = new LinkedHashMap<>(16, 0.75f, true);

    Targets(DataSource own, Csv2DbProperties properties) {
        this.own = own;
        this.properties = properties;
    }

    /** Refuses what {@link #named} would, without connecting. */
    void check(JobText job) {
        job.find("db.host").ifPresent(address -> login(address, job));
    }

    DataSource named(JobText job) {
        return job.find("db.host").map(address -> pool(login(address, job))).orElse(own);
    }

    private Login login(String address, JobText job) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches() || properties.hosts().stream().noneMatch(parts.group(1)::equalsIgnoreCase)) {
            throw new IllegalArgumentException(
                    "The parameter 'db.host' must be one of %s (csv2db.hosts), with an optional port"
                            .formatted(properties.hosts()));
        }
        int port = parts.group(2) == null ? 5432 : Integer.parseInt(parts.group(2));
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("The port in the parameter 'db.host' must be from 1 to 65535");
        }
        return new Login(
                parts.group(1),
                port,
                name(job, "db.name", "sampledb"),
                name(job, "db.user", "jberet"),
                job.find("db.password").orElse("jberet"));
    }

    private static String name(JobText job, String parameter, String otherwise) {
        String name = job.find(parameter).orElse(otherwise);
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "The parameter '%s' must be a plain name: up to 63 letters, digits and _$.@-".formatted(parameter));
        }
        return name;
    }

    /** A pool outlives its job, since old checkpoints are removed through it, but holds no connection while idle. */
    private synchronized DataSource pool(Login login) {
        if (pools.size() >= MOST_POOLS && !pools.containsKey(login)) {
            pools.values().stream().filter(Targets::isIdle).findFirst().ifPresent(oldest -> {
                pools.values().remove(oldest);
                oldest.close();
            });
        }
        return pools.computeIfAbsent(login, Targets::open);
    }

    private static boolean isIdle(HikariDataSource pool) {
        HikariPoolMXBean started = pool.getHikariPoolMXBean();
        return started == null || started.getTotalConnections() == 0;
    }

    /** No JDBC URL is put together, so a parameter cannot add an option to one. */
    private static HikariDataSource open(Login login) {
        PGSimpleDataSource postgres = new PGSimpleDataSource();
        postgres.setServerNames(new String[] {login.host()});
        postgres.setPortNumbers(new int[] {login.port()});
        postgres.setDatabaseName(login.database());
        postgres.setUser(login.user());
        postgres.setPassword(login.password());
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(postgres);
        pool.setMinimumIdle(0);
        pool.setIdleTimeout(Duration.ofSeconds(10).toMillis());
        pool.setConnectionTimeout(Duration.ofSeconds(5).toMillis());
        return pool;
    }

    @Override
    public synchronized void close() {
        pools.values().forEach(HikariDataSource::close);
    }
}
