package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.test.CompatibilityMode;
import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.time.Duration;
import java.util.function.Function;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.scheduling.concurrent.SimpleAsyncTaskScheduler;

/** Runs the tables and statements for Oracle and SQL Server, all but clocks and collations, which H2 cannot imitate. */
class CompatibilityModesTest {

    @ParameterizedTest
    @EnumSource
    void electsClaimsAndPauses(CompatibilityMode mode) {
        assertElectsClaimsAndPauses(mode::over);
    }

    @Test
    void anUnknownDatabaseGetsStandardSql() {
        assertElectsClaimsAndPauses(database -> {
            DataSource unknown = renamed(DataSource.class, database.dataSource());
            assertThat(Dialect.of(unknown).name()).isEqualTo("Unheard Of");
            return unknown;
        });
    }

    /** A stand-in whose connections' metadata names a product that has no dialect. */
    private static <T> T renamed(Class<T> type, Object real) {
        ProxyFactory proxy = new ProxyFactory(type, (MethodInterceptor) call -> {
            Object result = call.proceed();
            return switch (call.getMethod().getName()) {
                case "getConnection" -> renamed(Connection.class, result);
                case "getMetaData" -> renamed(DatabaseMetaData.class, result);
                case "getDatabaseProductName" -> "Unheard Of";
                default -> result;
            };
        });
        proxy.setTarget(real);
        return type.cast(proxy.getProxy());
    }

    private static void assertElectsClaimsAndPauses(Function<TestDatabase, DataSource> reach) {
        Fires fires = new Fires();
        try (TestDatabase database = TestDatabase.h2();
                SimpleAsyncTaskScheduler threads = new SimpleAsyncTaskScheduler();
                JdbcLeaderElection election = new JdbcLeaderElection(reach.apply(database))) {
            election.start();
            LeaderElectionTaskScheduler scheduler = new LeaderElectionTaskScheduler(election, threads);
            var unused = scheduler.scheduleAtFixedRate(
                    new NamedTask("tick", () -> fires.add("tick")), Duration.ofMillis(20));
            fires.awaitMore("tick", 3);
            scheduler.pause();

            assertThat(scheduler.getTasks().get(0).paused()).isTrue();
            assertThat(election.getParticipants()).containsEntry(election.getNodeName(), true);
        }
        assertThat(fires.instants("tick")).doesNotHaveDuplicates();
    }
}
