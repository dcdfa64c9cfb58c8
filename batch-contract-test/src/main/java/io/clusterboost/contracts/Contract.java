package io.clusterboost.contracts;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.steps.ParallelStepBuilder;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.jdbc.DatabaseDriver;
import org.springframework.core.env.SimpleCommandLinePropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** What the two suites share: a sandbox for each test, a node in the test's process, and a second one to kill. */
abstract class Contract {

    private static final String WAITING = "Waiting to be killed";

    private @Nullable TestDatabase database;
    private @Nullable Sandbox sandbox;
    private @Nullable Runner runner;

    /** A new database for one test, which other processes can reach. Default: PostgreSQL. */
    protected TestDatabase newDatabase() {
        return TestDatabase.postgres();
    }

    /** The step as the doomed node runs it, which calls {@link #awaitKill} at the given moment. */
    abstract ParallelStepBuilder doomedStep(Runner node, Sandbox shared, String moment);

    void openSandbox(Path folder) {
        database = newDatabase();
        sandbox = new Sandbox(database.dataSource(), folder);
    }

    @AfterEach
    protected final void closeSandbox() {
        TestDatabase used = database;
        try (used) {
            if (runner != null) {
                runner.close();
            }
        }
    }

    Sandbox sandbox() {
        return Objects.requireNonNull(sandbox);
    }

    Runner runner() {
        if (runner == null) {
            String product = DatabaseDriver.fromJdbcUrl(
                            Objects.requireNonNull(database).url())
                    .getId();
            new ResourceDatabasePopulator(
                            new ClassPathResource("org/springframework/batch/core/schema-" + product + ".sql"))
                    .execute(sandbox().dataSource());
            runner = new Runner(sandbox().dataSource());
        }
        return runner;
    }

    /** Starts the job in another process, kills that at the given moment, and leaves the job ready for a restart. */
    void startAndKill(String moment) {
        Runner survivor = runner();
        Application application = Application.of(Doomed.class)
                .withDatabase(Objects.requireNonNull(database))
                .withArguments(
                        "--suite=" + getClass().getName(),
                        "--folder=" + sandbox().folder(),
                        "--moment=" + moment);
        try (Nodes nodes = Nodes.of(application)) {
            Node node = nodes.start();
            node.awaitOutput(WAITING);
            node.kill();
            node.awaitExit();
        }
        survivor.recover();
    }

    static void awaitKill() {
        System.out.println(WAITING);
        while (true) {
            LockSupport.park();
        }
    }

    /** The main class of the node that is killed. */
    static final class Doomed {

        private Doomed() {}

        public static void main(String[] arguments) throws Exception {
            SimpleCommandLinePropertySource given = new SimpleCommandLinePropertySource(arguments);
            UnaryOperator<String> option = name -> Objects.requireNonNull(given.getProperty(name));
            Contract suite = (Contract) BeanUtils.instantiateClass(Class.forName(option.apply("suite")));
            try (HikariDataSource pool = new HikariDataSource()) {
                pool.setJdbcUrl(option.apply("spring.datasource.url"));
                pool.setUsername(option.apply("spring.datasource.username"));
                pool.setPassword(option.apply("spring.datasource.password"));
                pool.setMinimumIdle(0);
                try (Runner node = new Runner(pool)) {
                    node.complete(suite.doomedStep(
                            node, new Sandbox(pool, Path.of(option.apply("folder"))), option.apply("moment")));
                }
            }
        }
    }
}
