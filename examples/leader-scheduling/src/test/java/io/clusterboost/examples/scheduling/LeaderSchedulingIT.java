package io.clusterboost.examples.scheduling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaderSchedulingIT {

    private static final Pattern FIRE = Pattern.compile("^fired (\\S+ \\S+) on ", Pattern.MULTILINE);

    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void copiesShareTheEmbeddedDatabaseAndFireOnceThroughHandoverAndKill(@TempDir Path temp) throws Exception {
        Application jar = Application.of(Path.of("target/leader-scheduling.jar"))
                .withJvmOptions("-Djava.io.tmpdir=" + temp)
                .withArguments("--server.port=0");
        try (Nodes nodes = Nodes.of(jar)) {
            List<Node> both = nodes.start(2);
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> call(both.get(0), "GET", "/jobs/participants").matches("(?=.*true)(?=.*false).*"));
            boolean firstLeads = call(both.get(0), "GET", "/jobs/is-leader").equals("true");
            Node first = both.get(firstLeads ? 0 : 1);
            Node second = both.get(firstLeads ? 1 : 0);
            awaitAllTasksOn(first);

            call(second, "POST", "/jobs/pause");
            assertThat(call(first, "GET", "/actuator/schedules"))
                    .contains("\"paused\":true", "tasks.cron [cron * * * * * *]");
            assertThat(call(first, "GET", "/actuator/metrics/leader.task.overdue"))
                    .contains("quartz [cron * * * * * ?]");
            assertThat(call(first, "GET", "/actuator/health/leader")).contains("UP");
            call(first, "POST", "/jobs/resume");
            call(first, "POST", "/jobs/relinquish");
            awaitAllTasksOn(second);

            second.kill();
            long before = fires(first).count();
            await().atMost(Duration.ofMinutes(2)).until(() -> fires(first).count() >= before + 6);
            assertThat(both.stream().flatMap(LeaderSchedulingIT::fires)).doesNotHaveDuplicates();
        }
    }

    private static void awaitAllTasksOn(Node node) {
        List.of("cron", "fixedRate", "quartz")
                .forEach(task -> node.awaitOutput("^fired " + task + " \\S+Z on " + node.name()));
    }

    private static Stream<String> fires(Node node) {
        return FIRE.matcher(node.output()).results().map(match -> match.group(1));
    }

    private String call(Node node, String method, String path) throws IOException, InterruptedException {
        node.awaitOutput("Started LeaderSchedulingApplication");
        URI uri = URI.create("http://127.0.0.1:"
                + node.awaitOutput("Tomcat started on port (\\d+)").group(1) + path);
        HttpResponse<String> reply = http.send(
                HttpRequest.newBuilder(uri)
                        .method(method, HttpRequest.BodyPublishers.noBody())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(path).isEqualTo(200);
        return reply.body();
    }
}
