package io.clusterboost.batch;

import static io.clusterboost.batch.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class KilledRoutineIT {

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
    private final Application application = Application.of(NightNode.class)
            .withDatabase(database)
            .withArguments(
                    "--spring.application.name=night",
                    "--spring.batch.jdbc.initialize-schema=always",
                    "--spring.batch.job.enabled=false",
                    "--batch.chunk.size=100");

    KilledRoutineIT() {
        database.execute(
                "create table source as select generate_series(1, 2000)::bigint as id",
                "alter table source add primary key (id)",
                "create table target (id bigint, job text)",
                "create table held (job text)");
    }

    @Test
    void aParentWithAFencedChildResumesOnAnotherIgniteNode() {
        database.execute("insert into held values ('child')");
        try (Nodes nodes = Nodes.of(application)) {
            List<Node> both = List.of(nodes.start(), nodes.start());
            both.forEach(node -> node.awaitOutput("Started NightNode"));
            awaitRowsOf("child");
            int manager = both.get(0).output().contains("job 'parent' is launched") ? 0 : 1;

            killAndRelease(both.get(manager));

            Node survivor = both.get(1 - manager);
            survivor.awaitOutput("Ended: last COMPLETED");
            assertThat(survivor.output())
                    .containsOnlyOnce("Ended: parent FAILED lost")
                    .containsOnlyOnce("Ended: child FAILED lost")
                    .containsOnlyOnce("Ended: parent COMPLETED");
            assertEachRowWrittenOnce();
        }
    }

    @Test
    void withoutAClusterAFencedJobResumesAfterTheNextStart() {
        database.execute("insert into held values ('first')");
        try (Nodes nodes = Nodes.of(application.withArguments("--cluster.enabled=false"))) {
            Node killed = nodes.start();
            awaitRowsOf("first");

            killAndRelease(killed);

            Node successor = nodes.start();
            successor.awaitOutput("Ended: last COMPLETED");
            assertThat(successor.output()).containsOnlyOnce("Ended: first FAILED lost");
            assertEachRowWrittenOnce();
        }
    }

    private void awaitRowsOf(String job) {
        eventually(() -> jdbc.queryForObject("select count(*) from target where job = ?", Integer.class, job) > 0);
    }

    private void killAndRelease(Node node) {
        node.kill();
        database.execute("delete from held");
    }

    private void assertEachRowWrittenOnce() {
        assertThat(jdbc.queryForList(
                        "select concat_ws(' ', job, count(*), count(distinct id)) from target group by job",
                        String.class))
                .containsExactlyInAnyOrder("first 2000 2000", "child 2000 2000", "last 2000 2000");
    }
}
