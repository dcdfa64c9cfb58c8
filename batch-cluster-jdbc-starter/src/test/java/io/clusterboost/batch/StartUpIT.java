package io.clusterboost.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.ClassUtils;

/** An application that has this starter, a database and nothing else. */
class StartUpIT {

    @EnableAutoConfiguration
    static class Bare {}

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    private final AtomicInteger statements = new AtomicInteger();

    @Test
    void igniteIsNotOnTheClassPath() {
        assertThat(ClassUtils.isPresent("org.apache.ignite.Ignite", null)).isFalse();
    }

    @Test
    void nodesFindEachOtherAndAreHealthyEvenIfBeansAreLazy() {
        try (var a = start("cluster.node-name=a", "spring.main.lazy-initialization=true");
                var b = start("cluster.node-name=b", "cluster.expected-nodes=2")) {
            var health =
                    b.getBean("clusterHealthIndicator", HealthIndicator.class).health();

            assertThat(health.getStatus()).isEqualTo(Status.UP);
            assertThat(health.getDetails()).containsEntry("nodes", List.of("b", "a"));
            await().until(() -> a.getBean(Nodes.class).peers().size() == 1);
        }
    }

    @Test
    void startUpFailsIfTheExpectedNodesDoNotCome() {
        assertThatThrownBy(
                        () -> start("cluster.node-name=a", "cluster.expected-nodes=2", "cluster.startup-timeout=200"))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("1 of 2 expected nodes. These came: a.");
    }

    @Test
    void withTheClusterTurnedOffItTakesNoLease() {
        try (var alone = start("cluster.enabled=false")) {
            assertThat(alone.getBeanNamesForType(NodeRegistry.class)).isEmpty();
        }
    }

    /** A slow machine only lowers the rate. */
    @Test
    void anIdleNodeSendsAtMostFiveStatementsASecond() {
        try (var idle = start()) {
            int atStart = statements.get();
            await().until(() -> statements.get() > atStart + 10);
            long began = System.nanoTime();
            int before = statements.get();

            await().atMost(Duration.ofMinutes(1)).until(() -> statements.get() >= before + 40);

            assertThat((statements.get() - before) * 1e9 / (System.nanoTime() - began))
                    .isLessThanOrEqualTo(5);
            assertThat(idle.getBean(NodeRegistry.class).holds()).isTrue();
        }
    }

    private ConfigurableApplicationContext start(String... properties) {
        return new SpringApplicationBuilder(Bare.class)
                .bannerMode(Banner.Mode.OFF)
                .initializers(context -> context.getBeanFactory().registerSingleton("dataSource", counting()))
                .properties("spring.batch.jdbc.initialize-schema=always", "logging.level.root=warn")
                .properties(properties)
                .run();
    }

    /** Not a pool, beside which the heartbeat would open connections that are not counted. */
    private DataSource counting() {
        return new DriverManagerDataSource(database.url(), database.username(), database.password()) {
            @Override
            public Connection getConnection() throws SQLException {
                ProxyFactory proxy = new ProxyFactory(super.getConnection());
                proxy.addAdvice((MethodInterceptor) call -> {
                    if (call.getMethod().getName().endsWith("Statement")) {
                        statements.incrementAndGet();
                    }
                    return call.proceed();
                });
                return (Connection) proxy.getProxy();
            }
        };
    }
}
