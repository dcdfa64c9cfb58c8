package io.clusterboost.benchmarks.nodes;

import io.clusterboost.harness.Contender;
import io.clusterboost.harness.Starter;
import io.clusterboost.harness.Stopwatch;
import io.clusterboost.test.Application;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.util.Assert;

/** A durable PostgreSQL server with the tables {@code source} and {@code target}, and the nodes that use it. */
final class Ledger implements AutoCloseable {

    private final DatabaseServer server;
    private final TestDatabase database;
    final JdbcTemplate jdbc;
    final Nodes nodes;

    Ledger(String name) {
        this(name, DatabaseServer.postgres().durable());
    }

    /** The nodes' logs stay in {@code target/logs/NAME}. */
    Ledger(String name, DatabaseServer.Builder postgres) {
        server = postgres.start();
        database = server.createDatabase();
        jdbc = new JdbcTemplate(database.dataSource());
        nodes = Nodes.of(Application.of(OurNode.class)).keepingLogsIn(Path.of("target/logs", name));
        new ResourceDatabasePopulator(new ClassPathResource("org/springframework/batch/core/schema-postgresql.sql"))
                .execute(database.dataSource());
        database.execute(
                "create table source (id bigint primary key, name text)",
                "create table target (like source including all)");
    }

    void fill(int rows) {
        database.execute(
                "truncate source",
                "insert into source select n, md5(n::text) from generate_series(1, " + rows + ") n",
                "vacuum analyze source");
    }

    Application application(Class<?> main, String... arguments) {
        return application(main, entry -> true, arguments);
    }

    Application application(Class<?> main, Predicate<Path> classPath, String... arguments) {
        return Application.of(main, classPath).withDatabase(database).withArguments(arguments);
    }

    /** One of our nodes with the cluster's default settings, which is ready once the cluster has this size. */
    Application member(Starter starter, int clusterSize) {
        return application(
                OurNode.class,
                starter.classPath(),
                "--cluster.enabled=true",
                "--cluster.expected-nodes=" + clusterSize);
    }

    /** Starts the nodes together, and returns the last of them once all are ready. */
    Contender start(int count, Application application) {
        List<Node> started =
                Stream.generate(() -> nodes.start(application)).limit(count).toList();
        return started.stream().map(Contender::new).toList().get(count - 1);
    }

    Supplier<Duration> databaseAlone() {
        return checked(() -> Stopwatch.time(() -> jdbc.update("insert into target select * from source")));
    }

    Supplier<Duration> checked(Supplier<Duration> run) {
        return () -> {
            jdbc.execute("truncate target");
            Duration time = run.get();
            Long differing = jdbc.queryForObject(
                    "select count(*) from source s full join target t using (id) where s.name is distinct from t.name",
                    Long.class);
            Assert.state(Long.valueOf(0).equals(differing), () -> differing + " rows differ from the source");
            return time;
        };
    }

    @Override
    public void close() {
        try (server) {
            nodes.close();
        }
    }
}
