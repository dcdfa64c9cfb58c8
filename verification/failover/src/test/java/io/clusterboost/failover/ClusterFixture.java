package io.clusterboost.failover;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.harness.Starter;
import io.clusterboost.test.Node;
import io.clusterboost.test.TcpProxy;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Three nodes that tests hand on to each other, as starting one costs more than most faults. Lost ones are replaced. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClusterFixture {

    /** With {@link #SLOW}, enough to outlast any wait. */
    static final long ROWS = 60_000;

    static final String SLOW = "micros=20000";

    Rig rig;
    TcpProxy proxy;
    List<Node> all;
    Node manager;
    Node worker;
    Node bystander;
    Run run;

    /** Whatever a failed test left frozen, cut or running must not fail the next. */
    @RegisterExtension
    final TestExecutionExceptionHandler cleanSlate = (context, failure) -> {
        if (run != null) {
            failure.addSuppressed(new AssertionError(run + " "
                    + rig.databases()
                            .inTarget()
                            .sql("select * from cb_partition where state <> 'DONE'")
                            .query()
                            .listOfRows()));
            run.hurry();
        }
        rig.nodes().alive().forEach(Node::kill);
        throw failure;
    };

    /** The nodes reach the databases by the route, and then through a proxy to the port. */
    void open(Databases databases, UnaryOperator<TestDatabase> route, int port) {
        proxy = TcpProxy.to(databases.server().address(), port);
        rig = new Rig(
                getClass().getSimpleName(),
                starter(),
                databases,
                database -> route.apply(database).through(proxy.port()));
        if (nodesConnect()) {
            rig.nodes().cuttable();
        }
    }

    Starter starter() {
        return Starter.IGNITE;
    }

    boolean nodesConnect() {
        return starter() == Starter.IGNITE;
    }

    @BeforeEach
    void threeNodes(TestInfo test) {
        all = rig.fill();
        manager = all.get(0);
        worker = all.get(1);
        bystander = all.get(2);
        all.forEach(node -> Request.send(node, "echo " + test.getDisplayName()));
    }

    @AfterAll
    void close() {
        rig.close();
        proxy.close();
    }

    /** Starts a slow copy between two tasklets, and returns once every node is at work on it. */
    Request startCopy() {
        return startCopy(SLOW);
    }

    Request startCopy(String pace) {
        run = rig.newRun("framed", ROWS, pace);
        Request launch = run.startOn(manager);
        run.awaitWorkBy(all);
        return launch;
    }

    /** Starts a slow export of the ledger, and returns once every node is at work on it and money has moved. */
    void startExport() {
        run = rig.newExport(SLOW);
        run.startOn(manager);
        Await.that("a plan").ignoreExceptions().until(() -> run.progress().held() > 0);
        run.awaitWorkBy(all);
        Ledger ledger = rig.databases().ledger();
        long transfers = ledger.transfers();
        Await.that("transfers").until(() -> ledger.transfers() > transfers + 20);
        awaitHolders(2);
    }

    void awaitHolders(long sessions) {
        Await.that(sessions + " sessions to hold a snapshot")
                .atMost(Duration.ofSeconds(20))
                .until(() -> rig.databases()
                                .inRepository()
                                .sql(
                                        "select count(*) from pg_stat_activity where application_name like 'cb_snapshot% %'")
                                .query(Long.class)
                                .single()
                        == sessions);
    }

    void assertFinishesExactlyOnce() {
        assertThat(run.finish()).isEqualTo(new Comparison(ROWS, 0, 0, 0));
        assertThat(timesRun("before")).as("runs of the step before").isOne();
        assertThat(timesRun("after")).as("runs of the step after").isOne();
    }

    long timesRun(String step) {
        return rig.timesPrinted("ran " + step + " for " + run.table() + ".");
    }

    /** Long enough for the nodes to look for jobs to resume several times. */
    void assertNothingResumes() {
        List<Execution> before = run.executions();
        Await.that("no change").during(Duration.ofSeconds(3)).until(run::executions, before::equals);
    }
}
