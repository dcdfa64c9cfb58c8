package io.clusterboost.ignite;

import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.context.support.GenericApplicationContext;

/** A cluster without a database, for the tests of one class to share. */
record ThreeNodes(TestNode a, TestNode b, TestNode c) implements AutoCloseable {

    static ThreeNodes start(Consumer<GenericApplicationContext> beans) {
        Hosts hosts = Hosts.forNodes(3);
        ThreeNodes nodes = new ThreeNodes(
                TestNode.start(beans, hosts.node(0)),
                TestNode.start(beans, hosts.node(1)),
                TestNode.start(beans, hosts.node(2)));
        TestNode.awaitOneCluster(nodes.a, nodes.b, nodes.c);
        return nodes;
    }

    Stream<TestNode> all() {
        return Stream.of(a, b, c);
    }

    @Override
    public void close() {
        all().forEach(TestNode::close);
    }
}
