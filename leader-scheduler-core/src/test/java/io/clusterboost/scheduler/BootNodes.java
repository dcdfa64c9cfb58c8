package io.clusterboost.scheduler;

import io.clusterboost.test.TestDatabase;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Boot contexts that share one database, and their fires. */
public final class BootNodes implements AutoCloseable {

    public final Fires fires = new Fires();
    final AtomicInteger statements = new AtomicInteger();
    volatile boolean reachable = true;
    final TestDatabase database = TestDatabase.h2();

    static ApplicationContextRunner withoutStore() {
        return new ApplicationContextRunner()
                .withPropertyValues("leader.mode=all")
                .withUserConfiguration(Scheduling.class)
                .withConfiguration(AutoConfigurations.of(
                        LeaderSchedulerAutoConfiguration.class,
                        LeaderActuatorAutoConfiguration.class,
                        TaskSchedulingAutoConfiguration.class));
    }

    public ApplicationContextRunner node() {
        return withoutStore()
                .withPropertyValues("spring.application.name=billing")
                .withBean(
                        DataSource.class,
                        () -> JdbcContract.intercepting(JdbcContract.connections(database), this::sent))
                .withBean(Fires.class, () -> fires);
    }

    public static List<String> tasks(ApplicationContext context, TaskStatus.Scope scope) {
        return context.getBean(ScheduleManager.class).getTasks().stream()
                .filter(task -> task.scope() == scope)
                .map(TaskStatus::name)
                .toList();
    }

    public static void awaitLeading(ApplicationContext context) {
        Patience.eventually().until(context.getBean(LeaderElection.class)::isLeader);
    }

    /** For a node that started with {@code leader.candidate=false}. */
    public static void becomeCandidate(ApplicationContext context) {
        AbstractLeaderElection election = context.getBean(AbstractLeaderElection.class);
        election.setCandidate(true);
        election.start();
    }

    @Override
    public void close() {
        database.close();
    }

    private String sent(String statement) throws SQLException {
        statements.incrementAndGet();
        if (!reachable) {
            throw new SQLTransientConnectionException("Out of reach", "08006");
        }
        return statement;
    }

    @Configuration(proxyBeanMethods = false)
    @EnableScheduling
    public static class Scheduling {}
}
