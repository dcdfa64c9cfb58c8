package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.scheduler.internal.boot.LeaderProperties;
import io.clusterboost.test.Application;
import io.clusterboost.test.Nodes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ZooKeeperSecurityIT {

    private static final String PASSWORD = "only-for-this-test";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"latch", "selector", "plain"})
    void credentialsKeepOtherClientsOutUnlessAnAclLetsThemIn(String recipe) throws Exception {
        try (Ensemble ensemble = new Ensemble(folder);
                CuratorFramework anonymous =
                        CuratorFrameworkFactory.newClient(ensemble.connectString(), new RetryOneTime(1))) {
            anonymous.start();
            ApplicationContextRunner node = node(recipe, ensemble.connectString())
                    .withPropertyValues("leader.zookeeper.username=billing", "leader.zookeeper.password=" + PASSWORD);
            node.run(context -> {
                BootNodes.awaitLeading(context);
                assertThatThrownBy(() -> anonymous.getData().forPath("/cluster-boost/billing/term"))
                        .isInstanceOf(KeeperException.NoAuthException.class);
                assertThat(context.getBean(LeaderProperties.class).toString()).doesNotContain(PASSWORD);
            });
            node.withPropertyValues(
                            "leader.zookeeper.root-path=open", "leader.zookeeper.acl=auth::cdrwa,world:anyone:r")
                    .run(context -> {
                        BootNodes.awaitLeading(context);
                        assertThat(anonymous.getData().forPath("/open/billing/term"))
                                .isNotEmpty();
                        assertThatThrownBy(() -> anonymous.setData().forPath("/open/billing/term"))
                                .isInstanceOf(KeeperException.NoAuthException.class);
                    });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"latch", "selector", "plain"})
    void anUnreadableAncestorDoesNotMatterButAForbiddenRootOrAMissingChrootFailsTheStartUp(String recipe)
            throws Exception {
        try (Ensemble ensemble = new Ensemble(folder);
                CuratorFramework admin = CuratorFrameworkFactory.builder()
                        .connectString(ensemble.connectString())
                        .retryPolicy(new RetryOneTime(1))
                        .authorization("digest", ("admin:" + PASSWORD).getBytes(StandardCharsets.UTF_8))
                        .build()) {
            admin.start();
            admin.create().withACL(ZooDefs.Ids.CREATOR_ALL_ACL).forPath("/apps");
            admin.create().withACL(ZooDefs.Ids.OPEN_ACL_UNSAFE).forPath("/apps/ours");

            node(recipe, ensemble.connectString())
                    .withPropertyValues("leader.zookeeper.root-path=/apps/ours")
                    .run(BootNodes::awaitLeading);
            node(recipe, ensemble.connectString())
                    .withPropertyValues("leader.zookeeper.root-path=/apps/theirs")
                    .run(context ->
                            assertThat(context).getFailure().hasStackTraceContaining("leader.zookeeper.username"));
            node(recipe, ensemble.connectString() + "/missing")
                    .run(context ->
                            assertThat(context).getFailure().hasStackTraceContaining("the connect string ends in"));
        }
    }

    @Test
    void electsOverMutualTls() throws Exception {
        Path keys = folder.resolve("keys.p12");
        Path trusted = folder.resolve("trusted.pem");
        keytool(
                keys,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=ip:127.0.0.1,dns:localhost");
        keytool(keys, "-exportcert", "-rfc", "-file", trusted.toString());
        Application server = Application.of(Ensemble.class)
                .withJvmOptions(
                        "-Dzookeeper.ssl.keyStore.location=" + keys,
                        "-Dzookeeper.ssl.keyStore.password=" + PASSWORD,
                        "-Dzookeeper.ssl.trustStore.location=" + trusted);
        try (Nodes servers = Nodes.of(server)) {
            String port = servers.start(folder.toString())
                    .awaitOutput("^listening (\\d+)$")
                    .group(1);
            for (String recipe : List.of("latch", "plain")) {
                node(recipe, "127.0.0.1:" + port)
                        .withPropertyValues(
                                "leader.zookeeper.tls.key-store=" + keys,
                                "leader.zookeeper.tls.key-store-password=" + PASSWORD,
                                "leader.zookeeper.tls.trust-store=" + trusted)
                        .run(BootNodes::awaitLeading);
            }
        }
    }

    private static ApplicationContextRunner node(String recipe, String connectString) {
        return BootNodes.withoutStore()
                .withPropertyValues(
                        "leader.name=billing",
                        "leader.zookeeper.recipe=" + recipe,
                        "leader.zookeeper.connect-string=" + connectString);
    }

    private static void keytool(Path keys, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(
                0, Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of("-keystore", keys.toString(), "-storepass", PASSWORD));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }
}
