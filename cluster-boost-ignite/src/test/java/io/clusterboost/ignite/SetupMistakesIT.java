package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.internal.nodes.NodeTable;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

/** Each mistake ends in one message of a failure analyzer, with no stack trace. */
@ExtendWith(OutputCaptureExtension.class)
record SetupMistakesIT(CapturedOutput output) {

    /** The only port whose range is one port long. */
    private static final int LAST_PORT = 65_534;

    @ParameterizedTest
    @ValueSource(strings = {"cluster.port", "cluster.communication-port"})
    void aPortInUse(String property) throws IOException {
        try (ServerSocket taken = new ServerSocket(LAST_PORT, 0, InetAddress.getLoopbackAddress())) {
            assertThat(reportOf(property + "=" + taken.getLocalPort()))
                    .contains("no free port on 127.0.0.1", "65534", property);
        }
    }

    @Test
    void anAddressOfAnotherMachine() {
        // Binding fails locally; nothing is sent.
        assertThat(reportOf("cluster.address=192.0.2.1")).contains("cannot bind", "cluster.advertised-address");
    }

    @Test
    void anUnknownBundle() {
        assertThat(reportOf("cluster.ssl.bundle=nodes")).contains("spring.ssl.bundle.pem.nodes");
    }

    @Test
    void noRightToCreateTheNodeTable() {
        try (TestDatabase database = TestDatabase.postgres()) {
            assertThat(reportOf(database.createUser().springProperties()))
                    .contains("have an administrator run", "create table cb_node");
        }
    }

    @Test
    void noRightToReadTheNodeTableThatAMigrationMade() {
        try (TestDatabase database = TestDatabase.postgres()) {
            NodeTable.SCHEMA.ensure(database.dataSource());
            database.execute("grant select on cb_schema to public");

            assertThat(reportOf(database.createUser().springProperties()))
                    .contains("lacks a right to cb_node", "Grant this user select, insert, update and delete");
        }
    }

    @Test
    void aPeerOutOfReach() throws IOException {
        try (TestDatabase database = TestDatabase.postgres();
                ServerSocket silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            NodeTable.SCHEMA.ensure(database.dataSource());
            NodeTable table = new NodeTable(database.dataSource(), "shop");
            table.insert("id", "walled-in", "none", Duration.ofHours(1));
            table.setAddress("id", (InetSocketAddress) silent.getLocalSocketAddress(), null);

            assertThat(reportOf(Stream.concat(
                                    Stream.of(database.springProperties()),
                                    Stream.of(
                                            "cluster.name=shop",
                                            "cluster.expected-nodes=2",
                                            "cluster.startup-timeout=1"))
                            .toArray(String[]::new)))
                    .contains("1 of 2", "out of reach: walled-in at 127.0.0.1:" + silent.getLocalPort());
        }
    }

    private String reportOf(String... properties) {
        assertThatThrownBy(() -> SpringApplication.run(
                        ProbeApplication.class,
                        Stream.of(properties).map("--"::concat).toArray(String[]::new)))
                .isInstanceOf(RuntimeException.class);
        assertThat(output).containsOnlyOnce("APPLICATION FAILED TO START").doesNotContain("\tat ");
        return output.getAll().substring(output.getAll().indexOf("APPLICATION FAILED TO START"));
    }
}
