package io.clusterboost.failover;

import io.clusterboost.failover.app.FailoverApplication;
import io.clusterboost.harness.Starter;
import io.clusterboost.test.Application;
import io.clusterboost.test.TestDatabase;
import java.util.function.UnaryOperator;

/** The failover application's nodes, with their three databases. */
final class Rig extends Crowd {

    private final Starter starter;
    private final Databases databases;

    Rig(String name, Starter starter, Databases databases, UnaryOperator<TestDatabase> route) {
        super(
                name,
                folder -> plainApplication(starter, databases, route)
                        .withJvmOptions("-Xmx512m", "-XX:+ExitOnOutOfMemoryError")
                        .archivedIn(
                                folder.resolve("archive"),
                                Namespaces.SECRET,
                                "--failover.only=0 " + new Run(databases, folder, "framed", 100).startCommand()));
        this.starter = starter;
        this.databases = databases;
    }

    static Application plainApplication(Starter starter, Databases databases, UnaryOperator<TestDatabase> route) {
        return starter.application(FailoverApplication.class)
                .withArguments(
                        "--spring.main.keep-alive=true",
                        "--spring.main.banner-mode=off",
                        "--spring.batch.job.enabled=false",
                        "--batch.jobs.repeatable.resume=true")
                .withArguments(databases.arguments(route));
    }

    Starter starter() {
        return starter;
    }

    @Override
    boolean nodesConnect() {
        return starter == Starter.IGNITE;
    }

    Databases databases() {
        return databases;
    }

    /** Whether a node has announced that it will not resume the run's last execution. */
    boolean hasGivenUp(Run run) {
        return run.last()
                .filter(last -> timesPrinted("executionId=" + last.id() + ", reason=it lost its node") > 0)
                .isPresent();
    }

    /** An export of the ledger, amid transfers. */
    Run newExport(String pace) {
        databases.ledger();
        Run export = newRun("export", Ledger.ACCOUNTS, pace);
        export.createFolder();
        return export;
    }

    /** @param parameters for the application's {@code Pace}, each as {@code name=value} */
    Run newRun(String job, long rows, String... parameters) {
        return new Run(databases, folder(), job, rows, parameters);
    }

    @Override
    public void close() {
        try (databases) {
            super.close();
        }
    }
}
