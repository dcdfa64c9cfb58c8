package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.test.Application;
import io.clusterboost.test.Nodes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** An application whose class path has none of the optional modules. */
class StockApplicationIT {

    private static final String OPTIONAL =
            ".*/(batch-(steps|readers|writers|cluster-starter|metrics-starter)|cluster-boost-ignite[\\w-]*|ignite-core)/.*";

    static final class Main {

        private Main() {}

        public static void main(String[] arguments) {
            AdminServer server = AdminServer.start(List.of());
            server.run("quick", "{}", "COMPLETED");
            System.out.println("Serving at " + server.url() + " now");
        }
    }

    @Test
    void hasOnlyTheEndpointsThatItCanAnswer(@TempDir Path folder) throws IOException {
        try (Nodes nodes = Nodes.of(Application.of(launcherIn(folder)))) {
            Client client = new Client(
                    nodes.start().awaitOutput("Serving at (\\S+) now").group(1));
            JsonNode step = client.get("/executions/1").at("/steps/0/stepExecutionId");

            assertThat(client.get("/steps/" + step + "/progress").get("spans")).isEmpty();
            assertThat(client.get("/nodes").findValuesAsString("local")).containsExactly("true");
            assertThat(Description.operations(client.get("/openapi.json")))
                    .contains("GET /tasks")
                    .noneMatch(operation -> operation.matches(".*/(audit|limits|rejects).*"));
        }
    }

    private static Path launcherIn(Path folder) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toUri().toString())
                        .filter(entry -> !entry.matches(OPTIONAL))
                        .collect(Collectors.joining(" ")));
        Path jar = folder.resolve("stock.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }
}
