package io.clusterboost.ignite;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.ignite.failure.FailureContext;
import org.apache.ignite.failure.FailureType;
import org.apache.ignite.internal.IgniteEx;
import org.awaitility.Awaitility;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** A node inside the test's JVM, with every event that it has published. */
record TestNode(GenericApplicationContext context, List<Object> events) implements AutoCloseable {

    static final Duration PATIENCE = Duration.ofSeconds(30);

    static TestNode start(Consumer<GenericApplicationContext> beans, String... properties) {
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        List<Object> events = new CopyOnWriteArrayList<>();
        context.addApplicationListener(event ->
                events.add(event instanceof PayloadApplicationEvent<?> wrapped ? wrapped.getPayload() : event));
        TestPropertyValues.of(properties).applyTo(context);
        beans.accept(context);
        context.register(ClusterAutoConfiguration.class);
        context.refresh();
        return new TestNode(context, events);
    }

    static Consumer<GenericApplicationContext> with(Class<?>... beans) {
        return context -> Stream.of(beans).forEach(bean -> context.registerBean(bean));
    }

    static Consumer<GenericApplicationContext> on(DataSource dataSource) {
        return context ->
                context.registerBean("dataSource", DataSource.class, () -> new DelegatingDataSource(dataSource));
    }

    static void awaitOneCluster(TestNode... nodes) {
        Awaitility.await()
                .atMost(PATIENCE)
                .until(() -> Stream.of(nodes)
                        .allMatch(node -> node.sees()
                                .equals(Stream.of(nodes).map(TestNode::id).collect(Collectors.toSet()))));
    }

    Cluster cluster() {
        return bean(Cluster.class);
    }

    String id() {
        return cluster().getLocalNode();
    }

    Set<String> sees() {
        return cluster().getClusterGroup().nodes();
    }

    IgniteEx ignite() {
        return (IgniteEx) bean(IgniteHolder.class).get();
    }

    /** Returns when the node has a new Ignite. */
    void crashIgnite() {
        int before = events(ClusterRejoinedEvent.class).size();
        ignite().context()
                .failure()
                .process(new FailureContext(FailureType.CRITICAL_ERROR, new AssertionError("as asked")));
        Awaitility.await()
                .atMost(PATIENCE)
                .until(() -> events(ClusterRejoinedEvent.class).size() > before);
    }

    <T> T bean(Class<T> type) {
        return context.getBean(type);
    }

    <T> List<T> events(Class<T> type) {
        return events.stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Override
    public void close() {
        context.close();
    }
}
