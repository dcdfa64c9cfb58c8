package io.clusterboost.ignite;

import static io.clusterboost.ignite.Probes.ask;
import static io.clusterboost.ignite.Probes.awaitOneCluster;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.ignite.internal.trust.NodeCertificate;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.StringUtils;

/** Two processes that find each other through a host list. */
class WithoutDatabaseIT {

    private final Hosts hosts = Hosts.forNodes(2);

    @AutoClose
    private final Nodes nodes = Nodes.of(Probes.APPLICATION);

    @TempDir
    private Path folder;

    @Test
    void theOlderOfTwoNodesYieldsAfterItsOwnFreeze() throws Exception {
        String[] tls = bundle("shared");
        Node older = start(0, tls);
        Node younger = start(1, tls);
        awaitOneCluster(older, younger);

        older.freeze();
        awaitOneCluster(younger);
        assertThat(ask(younger, "put 0 20")).isEqualTo("done");
        older.thaw();

        older.awaitOutput("ClusterRejoinedEvent");
        awaitOneCluster(older, younger);
        assertThat(ask(older, "count")).isEqualTo("20");
        assertThat(ask(younger, "first")).isEqualTo("true");
    }

    @Test
    void aNodeThatWakesAfterItsPeerHasDiedDoesNotServeItsOlderCopy() {
        Node sleeper = start(0, new String[0]);
        Node peer = start(1, new String[0]);
        awaitOneCluster(sleeper, peer);
        assertThat(ask(sleeper, "put 0 20")).isEqualTo("done");

        sleeper.freeze();
        awaitOneCluster(peer);
        assertThat(ask(peer, "put 20 25")).isEqualTo("done");
        peer.kill();
        sleeper.thaw();

        assertThat(ask(sleeper, "count")).isEqualTo("DataLostException");
        assertThat(ask(sleeper, "accept")).isEqualTo("done");
        assertThat(ask(sleeper, "count")).isEqualTo("20");
    }

    @Test
    void nodesThatFreezeInTurnKeepTheNewerEntries() {
        Node first = start(0, new String[0]);
        Node second = start(1, new String[0]);
        awaitOneCluster(first, second);
        assertThat(ask(first, "put 0 20")).isEqualTo("done");

        first.freeze();
        awaitOneCluster(second);
        assertThat(ask(second, "put 20 25")).isEqualTo("done");
        second.freeze();
        first.thaw();
        assertThat(ask(first, "count")).isEqualTo("DataLostException");
        second.thaw();

        awaitOneCluster(first, second);
        Probes.awaitAnswer(first, "count", "25");
    }

    @Test
    void nodesThatEachBeginAnewAfterAFreezeBringTheirEntriesTogether() throws InterruptedException {
        Node first = nodes.cuttable().start();
        Node second = nodes.start("--cluster.hosts=" + ask(first, "host"), "--cluster.expected-nodes=2");
        awaitOneCluster(first, second);
        assertThat(ask(first, "put 0 20")).isEqualTo("done");

        first.freeze();
        second.freeze();
        second.cut();
        Thread.sleep(3000);
        first.thaw();
        first.awaitOutput("put back");
        second.thaw();
        second.awaitOutput("put back");
        second.repair();

        awaitOneCluster(first, second);
        Probes.awaitAnswer(first, "count", "20");
    }

    @Test
    void aCutOfTwoNodesHealsAndTheYieldingOneReportsItsLostWrites() {
        Node older = nodes.cuttable().start();
        Node younger = nodes.start("--cluster.hosts=" + ask(older, "host"), "--cluster.expected-nodes=2");
        awaitOneCluster(older, younger);
        assertThat(ask(older, "put 0 20")).isEqualTo("done");

        younger.cut();
        awaitOneCluster(older);
        awaitOneCluster(younger);
        assertThat(ask(older, "put 20 25")).isEqualTo("done");
        assertThat(ask(younger, "put 100 110")).isEqualTo("done");
        younger.repair();

        younger.awaitOutput("ClusterRejoinedEvent.*yields");
        younger.awaitOutput("ERROR.*wrote to the repository.*is lost");
        awaitOneCluster(older, younger);
        assertThat(ask(younger, "count")).isEqualTo("25");
        assertThat(older.output()).doesNotContain("ClusterRejoinedEvent");
    }

    @Test
    void anEmptyNewcomerYieldsToANodeThatWasFrozenWhileItStarted() {
        Node holder = start(0, new String[0]);
        assertThat(ask(holder, "put 0 20")).isEqualTo("done");
        holder.freeze();
        Node newcomer = start(1, new String[0]);
        holder.thaw();

        awaitOneCluster(holder, newcomer);
        assertThat(ask(newcomer, "count")).isEqualTo("20");
    }

    @Test
    void largeArgumentsFitASmallHeapAndRunningOutOfItFailsTheCall() {
        Application small = Probes.APPLICATION.withJvmOptions("-Xmx300m");
        Node caller = nodes.start(small.withArguments(arguments(0)));
        awaitOneCluster(caller, nodes.start(small.withArguments(arguments(1))));

        assertThat(ask(caller, "large")).isEqualTo("80");
        assertThat(ask(caller, "huge")).isEqualTo("ClusterTaskException");
    }

    @Test
    void aNodeWithAnotherCertificateStaysOut() throws Exception {
        Node member = start(0, bundle("ours"));
        Node stranger = start(1, bundle("theirs"));

        assertThat(ask(stranger, "names")).isEqualTo(stranger.name());
        assertThat(ask(member, "names")).isEqualTo(member.name());
    }

    @Test
    void aNameWithSeveralAddressesFindsThemAll() throws IOException {
        Path names = Files.writeString(
                folder.resolve("hosts"), "127.0.0.1 localhost\n127.0.0.2 nodes.test\n127.0.0.3 nodes.test\n");
        Application application = Probes.APPLICATION
                .withJvmOptions("-Djdk.net.hosts.file=" + names)
                .withArguments("--cluster.hosts=nodes.test:" + hosts.ports().get(0), "--cluster.expected-nodes=2");

        awaitOneCluster(
                nodes.start(application.withArguments("--cluster.address=127.0.0.2")),
                nodes.start(application.withArguments("--cluster.address=127.0.0.3")));
    }

    @Test
    void aNodeThatWaitsForOthersCanBeTerminated() {
        Node lonely = nodes.start(arguments(0));
        lonely.awaitOutput("Waiting for 2 nodes");
        lonely.terminate();

        lonely.awaitExit();
        assertThat(lonely.output())
                .doesNotContain("Exception in thread", "expected nodes")
                .doesNotContainPattern("(?m)^ready");
    }

    private Node start(int number, String[] more) {
        Node node = nodes.start(StringUtils.concatenateStringArrays(
                arguments(number), StringUtils.addStringToArray(more, "--cluster.expected-nodes=1")));
        node.awaitOutput("(?m)^ready");
        return node;
    }

    private String[] arguments(int number) {
        return Stream.of(hosts.node(number))
                .filter(property -> property.matches("cluster.(hosts|port)=.*"))
                .map("--"::concat)
                .toArray(String[]::new);
    }

    private String[] bundle(String name) throws IOException {
        NodeCertificate own = NodeCertificate.generate();

        Path certificate = Files.writeString(folder.resolve(name + ".crt"), pem("CERTIFICATE", own.text()));
        Path key = Files.writeString(
                folder.resolve(name + ".key"),
                pem("PRIVATE KEY", Base64.getEncoder().encodeToString(own.key().getEncoded())));
        return new String[] {
            "--cluster.ssl.bundle=nodes",
            "--spring.ssl.bundle.pem.nodes.keystore.certificate=file:" + certificate,
            "--spring.ssl.bundle.pem.nodes.keystore.private-key=file:" + key,
            "--spring.ssl.bundle.pem.nodes.truststore.certificate=file:" + certificate
        };
    }

    private static String pem(String kind, String base64) {
        return "-----BEGIN %1$s-----%n%2$s%n-----END %1$s-----%n".formatted(kind, base64);
    }
}
