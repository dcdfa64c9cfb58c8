package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.ignite.configuration.IgniteConfiguration;
import org.apache.ignite.internal.IgniteEx;
import org.apache.ignite.spi.discovery.tcp.TcpDiscoverySpi;
import org.apache.ignite.spi.discovery.tcp.ipfinder.vm.TcpDiscoveryVmIpFinder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.ssl.SslStoreBundle;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.util.Assert;

class ClusterAutoConfigurationIT {

    static class Notes extends CommonRepository<String, String> {}

    record LastWords(Notes notes, List<String> heard) implements DisposableBean {
        @Override
        public void destroy() {
            notes.put("last", "words");
            heard.add(notes.getLocal("last"));
        }
    }

    record Impatient(Cluster cluster) implements InitializingBean {
        @Override
        public void afterPropertiesSet() throws InterruptedException {
            cluster.waitForReady();
        }
    }

    static class ByObject extends CommonRepository<Object, String> {}

    private final ApplicationContextRunner runner =
            new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(ClusterAutoConfiguration.class));

    @Test
    void withNoSettingsItIsOneClosedNodeOnLoopbackThatOutlivesItsUsers() {
        List<String> heard = new ArrayList<>();
        AtomicReference<Path> workDirectory = new AtomicReference<>();
        runner.withBean(Notes.class)
                .withInitializer(context -> ((GenericApplicationContext) context)
                        .registerBean(LastWords.class, () -> new LastWords(context.getBean(Notes.class), heard)))
                .run(context -> {
                    assertThat(context).doesNotHaveBean(NodeLeases.class).doesNotHaveBean(Executor.class);
                    IgniteConfiguration ignite =
                            context.getBean(IgniteHolder.class).get().configuration();
                    assertThat(ignite.getLocalHost()).isEqualTo("127.0.0.1");
                    assertThat(ignite.getClientConnectorConfiguration()).isNull();
                    assertThat(ignite.getConnectorConfiguration()).isNull();
                    assertThat(ignite.isPeerClassLoadingEnabled()).isFalse();
                    assertThat(((TcpDiscoverySpi) ignite.getDiscoverySpi()).getIpFinder())
                            .isExactlyInstanceOf(TcpDiscoveryVmIpFinder.class);
                    assertThat(((IgniteEx) context.getBean(IgniteHolder.class).get())
                                    .context()
                                    .cluster()
                                    .updateNotifierEnabled())
                            .isFalse();
                    workDirectory.set(Path.of(ignite.getWorkDirectory()));
                    SimpleMeterRegistry meters = new SimpleMeterRegistry();
                    context.getBean(MeterBinder.class).bindTo(meters);
                    assertThat(meters.get("cluster.nodes").gauge().value()).isEqualTo(1);
                });
        assertThat(heard).containsExactly("words");
        assertThat(workDirectory.get()).doesNotExist();
        assertThat(Path.of("ignite")).doesNotExist();
    }

    @Test
    void canBeTurnedOff() {
        runner.withPropertyValues("cluster.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(Cluster.class));
    }

    @Test
    void startUpFailsWhenNodesAreMissingAndSaysWhoCame() {
        List<Integer> ports = Hosts.forNodes(3).ports();
        runner.withPropertyValues(
                        "cluster.hosts=localhost:%d,localhost:%d,localhost:%d".formatted(ports.toArray()),
                        "cluster.startupTimeout=100",
                        "cluster.node-name=early")
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasMessageContainingAll("1 of 3 expected nodes", "2 missing", "These came: early"));
    }

    @Test
    void differentlyNamedApplicationsStayApart() {
        Hosts hosts = Hosts.forNodes(2);
        try (TestNode one = TestNode.start(TestNode.with(), hosts.node(0, "spring.application.name=one"));
                TestNode two = TestNode.start(
                        TestNode.with(), hosts.node(1, "spring.application.name=two", "cluster.expected-nodes=1"))) {
            assertThat(List.of(one, two)).allMatch(node -> node.cluster().isFirstNode());
        }
    }

    @Test
    void aListenersFailureFailsTheStart() {
        assertThatThrownBy(() -> TestNode.start(context -> context.addApplicationListener(
                        event -> Assert.state(!(event instanceof ClusterReadyEvent), "from the listener"))))
                .hasMessage("from the listener");
    }

    @Test
    void aBundleWithoutATrustStoreIsRefused() {
        runner.withBean(SslBundles.class, () -> new DefaultSslBundleRegistry("web", SslBundle.of(SslStoreBundle.NONE)))
                .withPropertyValues("cluster.ssl.bundle=web")
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining("no trust store"));
    }

    @Test
    void waitingForReadinessOnTheStartingThreadFailsRatherThanHangs() {
        runner.withBean(Impatient.class)
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContaining("once this application has started"));
    }

    @Test
    void anUnfitKeyTypeFailsTheStart() {
        runner.withBean(ByObject.class)
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining("cannot promise"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hosts=a:1..2..3",
                "hosts=a:47509..47500",
                "hosts=a:99999",
                "expected-nodes=0",
                "lease=1ms",
                "port=80"
            })
    void aBadPropertyIsNamed(String property) {
        runner.withPropertyValues("cluster." + property)
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContaining("cluster." + property.substring(0, property.indexOf('='))));
    }
}
