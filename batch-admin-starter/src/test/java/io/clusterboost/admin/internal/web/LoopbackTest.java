package io.clusterboost.admin.internal.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockHttpServletRequest;

/** Who is served when the API is open on loopback. */
class LoopbackTest {

    private final AdminServer server = AdminServer.shared();

    @ParameterizedTest
    @CsvSource({
        "localhost:8080, 200",
        "LOCALHOST, 200",
        "127.0.0.2, 200",
        "[::1]:80, 200",
        "other.example, 403",
        "localhost.other.example, 403",
        "127.0.0.1.other.example, 403"
    })
    void theHostMustBeALoopbackName(String host, int status) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            String request = "GET /app/api/jobs HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));

            assertThat(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, 127.0.0.1, true",
        "0:0:0:0:0:0:0:1, 0:0:0:0:0:0:0:1, true",
        "192.0.2.7, 127.0.0.1, false",
        "127.0.0.1, 192.0.2.1, false"
    })
    void bothEndsOfTheConnectionMustBeLoopbackWhateverAFilterReports(String remote, String local, boolean served) {
        MockHttpServletRequest request = new MockHttpServletRequest();
        request.addHeader("Host", "localhost");
        request.setRemoteAddr(remote);
        request.setLocalAddr(local);

        assertThat(Loopback.isOriginOf(new HttpServletRequestWrapper(request) {
                    @Override
                    public String getRemoteAddr() {
                        return "127.0.0.1";
                    }
                }))
                .isEqualTo(served);
    }

    @ParameterizedTest
    @CsvSource({
        "X-Forwarded-For, 127.0.0.1",
        "Forwarded, for=127.0.0.1",
        "Origin, http://other.example",
        "Origin, http://127.0.0.1:1",
        "Origin, null",
        "Referer, http://other.example/page",
        "Sec-Fetch-Site, cross-site",
        "Sec-Fetch-Site, same-site"
    })
    void proxiesAndOtherSitesAreRefusedOnEveryPath(String header, String value) {
        assertThat(server.bean(AdminRoutes.class).operations())
                .hasSizeGreaterThan(15)
                .allSatisfy(operation -> {
                    String[] parts = operation.replaceAll("\\{[^}]*}", "1").split(" ", -1);
                    server.send(parts[0], parts[1], null, header, value).refusal(403, "JobSecurityException");
                });
    }

    @Test
    void theOwnPageIsServed() {
        String origin = "http://127.0.0.1:" + server.port();

        assertThat(server.send("POST", "/jobs/quick/start", null, "Origin", origin)
                        .status())
                .isEqualTo(201);
        assertThat(server.send("GET", "/jobs", null, "Sec-Fetch-Site", "same-origin", "Referer", origin + "/app/batch/")
                        .status())
                .isEqualTo(200);
    }
}
