package io.clusterboost.test;

import static io.clusterboost.test.Queries.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.internal.process.Ports;
import io.clusterboost.test.internal.process.Wait;
import io.clusterboost.test.internal.server.SharedServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TcpProxyTest {

    @Test
    void aBlackholeHoldsBytesAndACloseBackUntilItIsRepaired() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                TcpProxy proxy = TcpProxy.to(Ports.LOOPBACK, listener.getLocalPort());
                Socket caller = new Socket(InetAddress.getLoopbackAddress(), proxy.port());
                Socket server = listener.accept()) {
            proxy.blackhole();
            caller.getOutputStream().write(7);
            caller.shutdownOutput();
            server.setSoTimeout(200);
            assertThatThrownBy(server.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);

            proxy.repair();
            server.setSoTimeout(60_000);
            assertThat(server.getInputStream().readAllBytes()).containsExactly(7);

            proxy.dropConnections();
            assertThat(caller.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aDelayHoldsBackEveryByteInBothDirections() throws IOException {
        byte[] sent = new byte[200_000];
        new Random(1).nextBytes(sent);
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                TcpProxy proxy = TcpProxy.to(Ports.LOOPBACK, listener.getLocalPort())) {
            proxy.delay(Duration.ofMillis(100));
            long start = System.nanoTime();
            try (Socket caller = new Socket(InetAddress.getLoopbackAddress(), proxy.port());
                    Socket server = listener.accept()) {
                caller.getOutputStream().write(sent);
                caller.shutdownOutput();
                server.getOutputStream().write(server.getInputStream().readAllBytes());
                server.shutdownOutput();

                assertThat(caller.getInputStream().readAllBytes()).isEqualTo(sent);
                assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(200));
            }
        }
    }

    @Test
    void countsRequestsAndNotReplies() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                TcpProxy proxy = TcpProxy.to(Ports.LOOPBACK, listener.getLocalPort());
                Socket caller = new Socket(InetAddress.getLoopbackAddress(), proxy.port());
                Socket server = listener.accept()) {
            for (int request = 0; request < 3; request++) {
                caller.getOutputStream().write(request);
                server.getOutputStream().write(server.getInputStream().read());
                assertThat(caller.getInputStream().read()).isEqualTo(request);
            }

            assertThat(proxy.requests()).isEqualTo(3);
        }
    }

    @Test
    void aCommitOnPostgresHoldsThoughItsReplyIsLost() throws SQLException {
        aCommitHoldsThoughItsReplyIsLost(SharedServer.POSTGRES.get(), "COMMIT\0");
    }

    @Test
    @Tag("servers")
    void aCommitOnMariaDbHoldsThoughItsReplyIsLost() throws SQLException {
        aCommitHoldsThoughItsReplyIsLost(SharedServer.MARIADB.get(), "COMMIT");
    }

    private static void aCommitHoldsThoughItsReplyIsLost(DatabaseServer server, String commit) throws SQLException {
        try (TcpProxy proxy = TcpProxy.to(server.address(), server.port());
                TestDatabase database = server.createDatabase()) {
            database.execute("create table t (n int)");
            Connection connection = database.through(proxy.port()).dataSource().getConnection();
            connection.setAutoCommit(false);
            // The driver sends only its first commit as text.
            connection.createStatement().execute("insert into t values (1)");
            connection.commit();
            connection.createStatement().execute("insert into t values (2)");

            CompletableFuture<Void> lost = proxy.loseReply(commit);
            assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
            assertThat(lost).succeedsWithin(Wait.LIMIT);
            assertThat(value(database, "select count(*) from t")).isEqualTo("2");
        }
    }
}
