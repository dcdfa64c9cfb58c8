package io.clusterboost.ignite.internal.trust;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PinnedTrustTest {

    private final NodeCertificate server = NodeCertificate.generate();
    private final NodeCertificate client = NodeCertificate.generate();
    private final Set<String> published = ConcurrentHashMap.newKeySet();
    private final SSLContext serverTls =
            PinnedTrust.context(server, shown -> published.contains(NodeCertificate.text(shown)));
    private final SSLContext clientTls =
            PinnedTrust.context(client, shown -> published.contains(NodeCertificate.text(shown)));

    @AutoClose
    private ServerSocket listener;

    @BeforeEach
    void listen() throws IOException {
        SSLServerSocket socket = (SSLServerSocket)
                serverTls.getServerSocketFactory().createServerSocket(0, 0, InetAddress.getLoopbackAddress());
        socket.setNeedClientAuth(true);
        listener = socket;
    }

    @Test
    void bothSidesMustHavePublished() {
        published.add(server.text());
        assertThat(talk()).isFalse();
        published.add(client.text());
        assertThat(talk()).isTrue();
        published.remove(server.text());
        assertThat(talk()).isFalse();
    }

    @Test
    void aWithdrawnCertificateCannotResumeItsSession() {
        published.addAll(List.of(server.text(), client.text()));
        assertThat(talk()).isTrue();
        published.remove(client.text());
        assertThat(talk()).isFalse();
    }

    @Test
    void theCertificateIsProperlySignedAndItsTextShowsNoKey() throws GeneralSecurityException {
        server.certificate().verify(server.certificate().getPublicKey());
        assertThat(server.toString()).matches("CN=[-0-9a-f]+");
    }

    private boolean talk() {
        CompletableFuture<Boolean> served = CompletableFuture.supplyAsync(() -> {
            try (Socket socket = listener.accept()) {
                socket.getOutputStream().write(socket.getInputStream().read());
                return true;
            } catch (IOException refused) {
                return false;
            }
        });
        try (Socket socket =
                clientTls.getSocketFactory().createSocket(listener.getInetAddress(), listener.getLocalPort())) {
            socket.getOutputStream().write(7);
            return socket.getInputStream().read() == 7 && served.join();
        } catch (IOException refused) {
            return served.join();
        }
    }
}
