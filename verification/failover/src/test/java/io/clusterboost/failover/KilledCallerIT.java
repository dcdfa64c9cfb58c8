package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.failover.CountingService.Asked;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.JdbcTemplate;

class KilledCallerIT {

    static final int LIMIT = 20;

    private static final int ORDERS = 4000;

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose
    private final CountingService service = new CountingService("127.0.0.1");

    @ParameterizedTest
    @EnumSource
    void twoNodesShareTheLimitAndAKillRepeatsOnlyWhatWasUncommitted(Starter starter) {
        assertThat(repeatedAfter(Node::kill, starter)).isNotEmpty();
    }

    @Test
    void aNodeThatIsShutDownCommitsTheAnswersToItsCalls() {
        assertThat(repeatedAfter(Node::terminate, Starter.JDBC)).isEmpty();
    }

    private List<Asked> repeatedAfter(Consumer<Node> fault, Starter starter) {
        List<Asked> repeated;
        database.execute(
                "create table orders (id bigint primary key)",
                "insert into orders select generate_series(1, " + ORDERS + ")",
                "create table scores (like orders)");
        JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
        Application application = starter.application(CallingApplication.class)
                .withDatabase(database)
                .withArguments(
                        "--spring.batch.jdbc.initialize-schema=always", "--batch.slots=2", "--" + service.parameter());
        // The service is slow until the kill, so that the second node is sure to take part.
        service.answerAfter(Duration.ofMillis(100));
        try (Nodes nodes = Nodes.of(application).keepingLogsIn(Path.of("target/runs/killed-caller-" + starter))) {
            Node worker = nodes.start("--spring.batch.job.enabled=false", "--spring.main.keep-alive=true");
            worker.awaitOutput("Started CallingApplication");
            Node manager = nodes.start("--spring.batch.job.name=score");
            Set<Long> committed = await().atMost(Duration.ofMinutes(1))
                    .until(
                            () -> Set.copyOf(jdbc.queryForList("select id from scores", Long.class)),
                            ids -> callsOf(worker).stream()
                                            .map(Asked::row)
                                            .filter(ids::contains)
                                            .count()
                                    > 100);

            fault.accept(worker);
            service.answerAfter(Duration.ZERO);

            assertThat(manager.awaitExit()).isZero();
            Set<Asked> all = new HashSet<>(callsOf(worker));
            all.addAll(callsOf(manager));
            assertThat(all).hasSize(ORDERS).extracting(Asked::key).doesNotHaveDuplicates();
            repeated =
                    callsOf(worker).stream().filter(callsOf(manager)::contains).toList();
            assertThat(repeated).noneMatch(call -> committed.contains(call.row()));
            assertThat(nodes.all())
                    .allMatch(node ->
                            service.repeatedRows("" + node.pid(), "call").isEmpty());
        }

        assertThat(jdbc.queryForList("select id from scores order by id", Long.class))
                .isEqualTo(jdbc.queryForList("select id from orders order by id", Long.class));
        assertThat(service.mostInFlight()).isEqualTo(LIMIT);
        return repeated;
    }

    private Set<Asked> callsOf(Node node) {
        return service.asked("" + node.pid(), "call");
    }
}
