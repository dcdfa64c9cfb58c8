package io.clusterboost.example02;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterReadyEvent;
import io.clusterboost.ignite.NodeLeftEvent;
import java.util.Collection;
import java.util.concurrent.CountDownLatch;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.event.EventListener;

/** The first node runs a bean on every node, and prints what they answer. */
@SpringBootApplication
public class Example02 {

    private final Cluster cluster;
    private final CountDownLatch firstNodeLeft = new CountDownLatch(1);

    Example02(Cluster cluster) {
        this.cluster = cluster;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Example02.class, arguments).close();
    }

    @EventListener(NodeLeftEvent.class)
    void onNodeLeft() {
        firstNodeLeft.countDown();
    }

    @EventListener(ClusterReadyEvent.class)
    void onReady() throws InterruptedException {
        if (cluster.isFirstNode()) {
            Collection<Long> orders = cluster.runBean(Greet.class, "Hello");
            System.out.println("Answers: " + orders);
        } else {
            firstNodeLeft.await();
        }
    }
}
