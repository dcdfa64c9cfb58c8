package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootVersion;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.client.HttpServerErrorException.ServiceUnavailable;
import org.springframework.web.client.RestClient;

class TwoNodesIT {

    @Test
    void twoNodesShareTasksAndSchedulesAndOneOutlivesTheOther() {
        try (TestDatabase database = TestDatabase.postgres();
                Nodes nodes = Nodes.of(Application.of(Path.of("target/application.jar"))
                        .withDatabase(database.createUser())
                        .withArguments(
                                "--spring.flyway.user=" + database.username(),
                                "--spring.flyway.password=" + database.password()))) {
            List<Node> both = nodes.start(2);
            both.forEach(node -> node.awaitOutput("Started Branches"));
            Node first = both.get(0);
            assertThat(first.output()).contains("(v" + SpringBootVersion.getVersion() + ")");

            // A node is healthy, and takes tasks, a moment after it has logged its start.
            await().ignoreException(ServiceUnavailable.class)
                    .until(() -> get(first, "/actuator/health/cluster").contains("node2"));
            assertThat(get(first, "/tour")).isEqualTo("[1, 2] [node1, node2]");
            assertThat(get(first, "/actuator/health/cluster")).contains("\"UP\"", "node1", "node2");
            assertThat(get(first, "/actuator/health/leader")).contains("\"UP\"", "participants");
            assertThat(get(first, "/actuator/schedules")).contains("tick");

            JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
            String firing = "select node from fire group by node having count(distinct kind) = 2 and count(*) > 4";
            await().atMost(Duration.ofMinutes(1)).until(() -> !jdbc.queryForList(firing).isEmpty());
            String leader = jdbc.queryForObject(firing, String.class);
            both.stream().filter(node -> node.name().equals(leader)).forEach(Node::kill);
            await().atMost(Duration.ofMinutes(1)).until(() -> jdbc.queryForList(firing).size() == 2);

            assertThat(jdbc.queryForList("select kind, due from fire group by kind, due having count(*) > 1"))
                    .isEmpty();
            assertThat(jdbc.queryForList("select node_name from cb_node", String.class))
                    .contains(nodes.alive().get(0).name());
        }
    }

    private static String get(Node node, String path) {
        String port = node.awaitOutput("Tomcat started on port (\\d+)").group(1);
        return RestClient.create("http://127.0.0.1:" + port).get().uri(path).retrieve().body(String.class);
    }
}
