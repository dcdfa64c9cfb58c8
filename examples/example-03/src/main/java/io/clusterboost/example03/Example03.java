package io.clusterboost.example03;

import io.clusterboost.ignite.Chain;
import io.clusterboost.ignite.ChainResult;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterReadyEvent;
import io.clusterboost.ignite.NodeLeftEvent;
import java.util.Collection;
import java.util.concurrent.CountDownLatch;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.event.EventListener;

/** The first node runs a chain whose first step runs everywhere, and whose second runs only on the odd nodes. */
@SpringBootApplication
public class Example03 {

    private final Cluster cluster;
    private final CountDownLatch firstNodeLeft = new CountDownLatch(1);

    Example03(Cluster cluster) {
        this.cluster = cluster;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Example03.class, arguments).close();
    }

    @EventListener(NodeLeftEvent.class)
    void onNodeLeft() {
        firstNodeLeft.countDown();
    }

    @EventListener(ClusterReadyEvent.class)
    void onReady() throws InterruptedException {
        if (!cluster.isFirstNode()) {
            firstNodeLeft.await();
            return;
        }
        Collection<ChainResult<String>> texts = Chain.of(cluster)
                .map(Parity.class, "argument")
                .filter(r -> r.getResult() == 1)
                .map(Describe.class)
                .run();
        System.out.println("Of " + cluster.getNodes().size() + " nodes, these got through:");
        texts.forEach(text -> System.out.println(text.getResult()));
    }
}
