package io.clusterboost.batch.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.jdbc.internal.nodes.NodeNames;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.steps.internal.cluster.Crew;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Directive;
import io.clusterboost.test.TestDatabase;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.support.StaticApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** Two ends of the table, with work that does what the test says. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkExchangeIT {

    private static final Directive FIRST = new Directive(Integer.MAX_VALUE, 0.25, List.of(), false);
    private static final Work CREW = new Work.ParallelCrew(new Assignment("crew", "job", "step", 7, FIRST), "1.0");

    private static final class ScriptedHost implements Host {
        final List<Work> begun = new CopyOnWriteArrayList<>();
        final List<Directive> directives = new CopyOnWriteArrayList<>();
        final CompletableFuture<Outcome> end = new CompletableFuture<>();
        volatile boolean interrupted;

        @Override
        public Outcome run(Work work) {
            begun.add(work);
            try {
                return end.get();
            } catch (InterruptedException | ExecutionException managerGone) {
                interrupted = true;
                return new Outcome.Stopped();
            }
        }

        @Override
        public int direct(Work work, Directive directive) {
            directives.add(directive);
            return 3;
        }
    }

    private final TestDatabase database = newDatabase();
    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
    private final ScriptedHost host = new ScriptedHost();
    private final ObservationRegistry observations = ObservationRegistry.create();
    private final List<NodeRegistry> registries = new ArrayList<>();
    private WorkExchange manager;
    private WorkExchange worker;
    private Nodes.Peer peer;

    TestDatabase newDatabase() {
        return TestDatabase.postgres();
    }

    @BeforeEach
    void twoNodes() {
        WorkTable.SCHEMA.ensureUsable(database.dataSource());
        manager = node("manager");
        worker = node("worker");
        worker.beginTaking();
        peer = await().until(manager.outbox()::peers, peers -> !peers.isEmpty()).get(0);
    }

    @AfterEach
    void close() {
        host.end.complete(new Outcome.Stopped());
        worker.stop();
        manager.stop();
        registries.forEach(NodeRegistry::close);
        database.close();
    }

    @Test
    void workOfEitherKindArrivesAsItWasSent() {
        Work partition = new Work.StockPartition("job", "worker", null, 8, "job:key", "token");

        manager.outbox().start(peer, CREW);
        manager.outbox().start(peer, partition);

        await().untilAsserted(() -> assertThat(host.begun).containsExactlyInAnyOrder(CREW, partition));
    }

    @Test
    void aDirectiveArrivesAndIsAnsweredWithTheSlots() {
        Directive next = new Directive(2, 1234.5, List.of(0, 17), false);

        assertThat(begun().direct(next).join()).isEqualTo(3);

        await().until(() -> host.directives.contains(next));
    }

    @Test
    void aRefusalArrivesWhateverItsCharactersAndLeavesNoRow() {
        Outcome refusal = new Outcome.Refused("no \0 'file' \\ é😀\nhere", true);
        host.end.complete(refusal);

        assertThat(manager.outbox().start(peer, CREW).outcome().join()).isEqualTo(refusal);
        await().until(() -> rows() == 0);
    }

    @Test
    void aFailurePrintsAsTheOriginalWithoutBeingOfItsClass() {
        Throwable thrown = new IllegalStateException("outer", new ArithmeticException("by zero"));
        host.end.complete(new Outcome.Failed(thrown));

        Outcome outcome = manager.outbox().start(peer, CREW).outcome().join();

        Throwable received = ((Outcome.Failed) outcome).cause();
        assertThat(received).isInstanceOf(WorkerException.class).hasToString(thrown.toString());
        assertThat(received.getCause())
                .isInstanceOf(WorkerException.class)
                .hasToString(thrown.getCause().toString());
        assertThat(received.getStackTrace()[0])
                .isEqualTo(new StackTraceElement(
                        WorkExchangeIT.class.getName(),
                        thrown.getStackTrace()[0].getMethodName(),
                        "WorkExchangeIT.java",
                        thrown.getStackTrace()[0].getLineNumber()));
    }

    @Test
    void anAnswerThatNoNodeWroteFailsOnlyItsOwnWork() {
        Crew crew = begun();

        jdbc.update(
                "update cb_work set outcome = ?, splits = 'x, 99999999999999999999'", "\\uZZ java.lang.ProcessBuilder");

        assertThat(((Outcome.Failed) crew.outcome().join()).cause()).isInstanceOf(WorkerException.class);
        begun();
    }

    @Test
    void workOfAnUnknownKindIsRefused() {
        Crew crew = manager.outbox().start(silentPeer(), CREW);
        await().until(() -> rows() == 1);

        jdbc.update("update cb_work set kind = 'later', node_id = ?", peer.id());

        assertThat(crew.outcome().join()).isInstanceOf(Outcome.Refused.class);
        assertThat(host.begun).isEmpty();
    }

    @Test
    void aStopDoesNotWaitForANodeThatHasNotTakenTheWork() {
        Crew crew = manager.outbox().start(silentPeer(), CREW);
        await().until(() -> rows() == 1);

        var unused = crew.direct(Directive.STOP);

        assertThat(crew.outcome().join()).isEqualTo(new Outcome.Stopped());
    }

    @Test
    void aStopWaitsForWorkThatWasTaken() {
        Crew crew = begun();

        var unused = crew.direct(Directive.STOP);

        await().until(() -> host.directives.contains(Directive.STOP));
        assertThat(crew.outcome()).isNotDone();
    }

    @Test
    void takingAndWithdrawingExcludeEachOther() {
        WorkTable table = new WorkTable(database.dataSource());
        table.offer("taken", "a", "b", CREW, Map.of(), FIRST);
        table.offer("withdrawn", "a", "b", CREW, Map.of(), FIRST);

        assertThat(List.of(table.take("taken"), table.withdraw("taken"))).containsExactly(true, false);
        assertThat(List.of(table.withdraw("withdrawn"), table.take("withdrawn")))
                .containsExactly(true, false);
    }

    @Test
    void abandonedWorkIsInterrupted() {
        begun().abandon();

        await().until(() -> host.interrupted);
    }

    @Test
    void theWorkOfADeadManagerIsInterruptedAndRemoved() {
        begun();

        registries.get(0).close();

        await().until(() -> host.interrupted && rows() == 0);
    }

    @Test
    void workIsLostWithItsNode() {
        Crew crew = begun();

        registries.get(1).close();

        await().until(crew.outcome()::isCompletedExceptionally);
    }

    @Test
    void aLeavingNodesLastAnswerIsHeard() {
        Crew crew = begun();
        Outcome refusal = new Outcome.Refused("it is shutting down", true);

        host.end.complete(refusal);
        worker.stop();

        assertThat(crew.outcome().join()).isEqualTo(refusal);
        await().until(() -> manager.outbox().peers().isEmpty());
    }

    @Test
    void aManagerThatHasStoppedHasNoPeersToWaitFor() {
        manager.stop();

        assertThat(manager.outbox().peers()).isEmpty();
        assertThat(manager.outbox().start(peer, CREW).outcome()).isCompletedExceptionally();
    }

    @Test
    void aDroppedTableIsMadeAgain() {
        jdbc.execute("drop table cb_work");

        begun();

        assertThat(rows()).isOne();
    }

    @Test
    void aNodeThatWasDeclaredDeadRemovesWhatItHadAskedOfADeadOne() {
        manager.outbox().start(silentPeer(), CREW);
        await().until(() -> rows() == 1);

        jdbc.update("update cb_node set dead = 1 where node_name = 'manager'");

        await().until(() -> rows() == 0);
    }

    @Test
    void theTraceGoesWithTheWork() {
        List<String> received = new CopyOnWriteArrayList<>();
        observations.observationConfig().observationHandler(new ObservationHandler<>() {
            @Override
            public boolean supportsContext(Observation.Context context) {
                return true;
            }

            @Override
            public void onStart(Observation.Context context) {
                if (context instanceof SenderContext<?> sender) {
                    send(sender);
                } else if (context instanceof ReceiverContext<?> receiver) {
                    received.add(receive(receiver));
                }
            }
        });

        begun();

        assertThat(received).containsExactly("00-trace-span-01");
    }

    private static <C> void send(SenderContext<C> sender) {
        sender.getSetter().set(sender.getCarrier(), "traceparent", "00-trace-span-01");
    }

    private static <C> String receive(ReceiverContext<C> receiver) {
        return receiver.getGetter().get(receiver.getCarrier(), "traceparent");
    }

    private Crew begun() {
        int before = host.begun.size();
        Crew crew = manager.outbox().start(peer, CREW);
        await().until(() -> host.begun.size() > before);
        return crew;
    }

    /** A node that says it takes work, and never looks. */
    private Nodes.Peer silentPeer() {
        NodeRegistry silent = registry("silent");
        silent.publish(Outbox.TAKES_WORK, () -> "true");
        Nodes.Peer expected = new Nodes.Peer(silent.localId(), "silent");
        await().until(() -> manager.outbox().peers().contains(expected));
        return expected;
    }

    private int rows() {
        return jdbc.queryForObject("select count(*) from cb_work", Integer.class);
    }

    private NodeRegistry registry(String name) {
        NodeRegistry registry = new NodeRegistry(
                database.dataSource(), new NodeNames("shop", name), Duration.ofSeconds(3), NodeRegistry.NO_CERTIFICATE);
        registries.add(registry);
        return registry;
    }

    private WorkExchange node(String name) {
        WorkExchange exchange =
                new WorkExchange(registry(name), host, new Traces(() -> observations), new StaticApplicationContext());
        exchange.start();
        return exchange;
    }
}
