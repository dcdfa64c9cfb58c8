package io.clusterboost.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** The offline checks of the tools that read these files. */
@Tag("servers")
class ToolsIT {

    @Test
    void eachAlertFiresOnItsFaultAlone() throws Exception {
        assertThat(run("promtool", "test", "rules", "monitoring/alerts-test.yaml"))
                .contains("SUCCESS");
    }

    @Test
    void prometheusUnderstandsTheDashboardsQueries(@TempDir Path folder) throws Exception {
        List<Map<String, String>> rules = Queries.ofDashboard().stream()
                .map(query -> Map.of("record", "panel", "expr", query.replaceAll("\\$__\\w+", "5m")))
                .toList();
        Path file = Files.writeString(
                folder.resolve("rules.yaml"),
                new Yaml().dump(Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules)))));

        assertThat(run("promtool", "check", "rules", "--lint=none", file.toString()))
                .contains(rules.size() + " rules found");
    }

    @Test
    void kubectlBuildsTheKustomization() throws Exception {
        assertThat(run("kubectl", "kustomize", "kubernetes")).contains("image: csv2db:", "image: cluster-load:");
    }

    @Test
    void composeAcceptsItsFile() throws Exception {
        assertThat(run(
                        "env",
                        "DATABASE_PASSWORD=a",
                        "OPERATOR_PASSWORD=b",
                        "READER_PASSWORD=c",
                        "CLUSTER_SECRET=d",
                        "docker-compose",
                        "-f",
                        "compose.yaml",
                        "config"))
                .contains("replicas: 3");
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
