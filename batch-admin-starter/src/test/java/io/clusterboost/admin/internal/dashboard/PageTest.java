package io.clusterboost.admin.internal.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.admin.AdminServer.Reply;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageTest {

    private static final Path FILES = Path.of("src/main/resources/io/clusterboost/admin/internal/dashboard/page");

    private final AdminServer server = AdminServer.shared();
    private final String page = server.url() + "/batch/";

    @Test
    void addsTheSlashThatRelativeAddressesNeed() {
        Reply reply = server.get(server.url() + "/batch");

        assertThat(reply.status()).isEqualTo(302);
        assertThat(URI.create(server.url() + "/batch").resolve(reply.header("Location")))
                .hasToString(page);
    }

    @Test
    void findsTheApiBelowTheContextPath() {
        String api = server.get(page + "settings.json").json().get("api").asString();

        assertThat(URI.create(page).resolve(api)).hasToString(server.apiUrl());
    }

    @Test
    void tellsThePageWhenNoClusterRecoversJobs() {
        assertThat(server.get(page + "settings.json").json().at("/application/clustered"))
                .hasToString("false");
    }

    @Test
    void servesEveryFileUnderAStrictPolicy() throws IOException {
        try (Stream<Path> all = Files.walk(FILES)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Reply reply =
                        server.get(page + FILES.relativize(file).toString().replace("index.html", ""));

                assertThat(reply.body()).as("%s", file).isEqualTo(Files.readString(file, UTF_8));
                assertThat(reply.header("Content-Security-Policy"))
                        .contains("default-src 'none'", "require-trusted-types-for 'script'")
                        .doesNotContain("unsafe", "http", "*");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing.js", "views/missing.js", "PageController.class", "openapi.yaml"})
    void servesNothingElse(String name) {
        assertThat(server.get(page + name).status()).isEqualTo(404);
    }

    @Test
    void leavesTheApplicationsOwnPathsAlone() {
        assertThat(server.get(server.url() + "/").status()).isEqualTo(404);
        assertThat(server.get(server.url() + "/app.js").status()).isEqualTo(404);
    }
}
