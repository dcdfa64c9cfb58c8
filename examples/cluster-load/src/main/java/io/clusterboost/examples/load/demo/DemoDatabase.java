package io.clusterboost.examples.load.demo;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import org.h2.tools.Server;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** An H2 server in this JVM's memory, on a free loopback port, with a password made for this run. */
final class DemoDatabase {

    private static final String USER = "demo";

    private final String password = UUID.randomUUID().toString();
    private final JdbcTemplate jdbc;
    private final int port;

    DemoDatabase() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        jdbc = new JdbcTemplate(
                new SingleConnectionDataSource("jdbc:h2:mem:demo;DB_CLOSE_ON_EXIT=FALSE", USER, password, true));
        jdbc.execute(Orders.TABLE);
        // The server would print a stack trace for each connection of a killed node.
        jdbc.execute("set trace_level_system_out 0");
        port = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start().getPort();
    }

    /** Not arguments, which other users of the machine can read. */
    Map<String, String> environment() {
        return Map.of(
                "SPRING_DATASOURCE_URL", "jdbc:h2:tcp://127.0.0.1:" + port + "/mem:demo",
                "SPRING_DATASOURCE_USERNAME", USER,
                "SPRING_DATASOURCE_PASSWORD", password);
    }

    JdbcTemplate jdbc() {
        return jdbc;
    }

    long rows() {
        return requireNonNull(jdbc.queryForObject("select count(*) from orders", Long.class));
    }
}
