package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.clusterboost.ignite.ProbeApplication.Numbers;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A node that restarts Ignite gets other partitions, so a share that is read afterwards does not fit the earlier ones. */
class SharesOverRestartIT {

    private static final int ENTRIES = 1000;

    /** The node that the argument names does something else first. */
    static class CountShare implements ClusterTask<String, Integer> {

        private final Cluster cluster;
        private final Numbers numbers;
        volatile Runnable first = () -> {};

        CountShare(Cluster cluster, Numbers numbers) {
            this.cluster = cluster;
            this.numbers = numbers;
        }

        @Override
        public Integer run(String late) {
            if (late.equals(cluster.getLocalNode())) {
                first.run();
            }
            return numbers.getAllLocal().size();
        }
    }

    private final Hosts hosts = Hosts.forNodes(2);

    @AutoClose
    private final TestNode caller = TestNode.start(TestNode.with(Numbers.class, CountShare.class), hosts.node(0));

    @AutoClose
    private final TestNode other = TestNode.start(TestNode.with(Numbers.class, CountShare.class), hosts.node(1));

    @BeforeEach
    void fill() {
        TestNode.awaitOneCluster(caller, other);
        caller.bean(Numbers.class)
                .putAll(IntStream.range(0, ENTRIES).boxed().collect(Collectors.toMap(key -> key, key -> "v")));
        caller.bean(CountShare.class).first = this::restartOther;
    }

    @Test
    void aCallFailsAndTheNextOneAddsUp() {
        ClusterGroup all = caller.cluster().getClusterGroup();

        assertCallersShareFails(() -> caller.cluster().runBean(all, CountShare.class, caller.id()));

        List<Integer> shares = caller.cluster().runBean(all, CountShare.class, "none");
        assertThat(shares.get(0) + shares.get(1)).isEqualTo(ENTRIES);
    }

    @Test
    void aChainFails() {
        assertCallersShareFails(() ->
                Chain.of(caller.cluster()).map(CountShare.class, caller.id()).run());
    }

    @Test
    void aChainFailsAfterABarrierToo() {
        assertCallersShareFails(() -> Chain.of(caller.cluster())
                .map(CountShare.class, "none")
                .reduce(shares -> {
                    restartOther();
                    return "none";
                })
                .map(CountShare.class)
                .run());
    }

    private void assertCallersShareFails(Runnable call) {
        ClusterTaskException failure = catchThrowableOfType(ClusterTaskException.class, call::run);

        assertThat(failure).isNotNull();
        assertThat(failure.getFailures().get(caller.id()))
                .isInstanceOf(NodeLeftException.class)
                .hasMessageContaining(other.id());
    }

    private void restartOther() {
        other.crashIgnite();
        TestNode.awaitOneCluster(caller, other);
    }
}
