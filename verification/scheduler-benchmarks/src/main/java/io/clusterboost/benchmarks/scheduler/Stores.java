package io.clusterboost.benchmarks.scheduler;

import io.clusterboost.test.Application;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.util.FileSystemUtils;

/** PostgreSQL and ZooKeeper as processes, both syncing their commits to disk, with the peers' tables. */
final class Stores implements AutoCloseable {

    final DatabaseServer postgres = DatabaseServer.postgres()
            .durable()
            .setting("max_connections", "300")
            .start();
    final TestDatabase database = postgres.createDatabase();

    private final Path zooKeeperData = Files.createTempDirectory("zookeeper");
    private final Nodes zooKeepers = Nodes.of(Application.of(ZooKeeperProcess.class));
    private int zooKeeperPort;

    Stores() throws IOException {
        new ResourceDatabasePopulator(
                        new ClassPathResource("org/quartz/impl/jdbcjobstore/tables_postgres.sql"),
                        new ClassPathResource("peers.sql"))
                .execute(database.dataSource());
    }

    /** Starts the server when first asked. */
    int zooKeeperPort() {
        if (zooKeeperPort == 0) {
            startZooKeeper();
        }
        return zooKeeperPort;
    }

    void crash() {
        zooKeepers.alive().forEach(Node::kill);
        postgres.crash();
    }

    void recover() {
        postgres.start();
        startZooKeeper();
    }

    /** Nodes that take the data source from their first three arguments, and leave their logs in {@code target}. */
    Nodes nodes(Application application, String... arguments) {
        return Nodes.of(application
                        .withArguments(database.url(), database.username(), database.password())
                        .withArguments(arguments))
                .keepingLogsIn(Path.of("target/logs"));
    }

    private void startZooKeeper() {
        Node server = zooKeepers.start(zooKeeperData.toString(), Integer.toString(zooKeeperPort));
        zooKeeperPort =
                Integer.parseInt(server.awaitOutput("^listening (\\d+)$").group(1));
    }

    @Override
    public void close() throws IOException {
        zooKeepers.close();
        database.close();
        postgres.close();
        FileSystemUtils.deleteRecursively(zooKeeperData);
    }
}
