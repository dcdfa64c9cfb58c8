package io.clusterboost.example04;

import io.clusterboost.audit.AuditItem;
import io.clusterboost.audit.AuditService;
import io.clusterboost.ignite.Chain;
import io.clusterboost.ignite.ChainResult;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterReadyEvent;
import io.clusterboost.ignite.NodeLeftEvent;
import java.util.Collection;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.event.EventListener;
import org.springframework.util.ClassUtils;

/** The first node runs a chain under a tracking id, and prints what the audit has recorded under it. */
@SpringBootApplication
public class Example04 {

    private final Cluster cluster;
    private final AuditService audit;
    private final CountDownLatch firstNodeLeft = new CountDownLatch(1);

    Example04(Cluster cluster, AuditService audit) {
        this.cluster = cluster;
        this.audit = audit;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Example04.class, arguments).close();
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
        String id = UUID.randomUUID().toString();
        Collection<ChainResult<String>> texts = Chain.of(cluster)
                .track(id)
                .map(Parity.class, "argument")
                .filter(r -> r.getResult() == 1)
                .map(Describe.class)
                .run();
        texts.forEach(text -> System.out.println(text.getResult()));
        for (AuditItem item : audit.getItems(id)) {
            System.out.printf(
                    "%s %s %s on %s%n",
                    item.taskInfo().start(),
                    ClassUtils.getShortName(item.taskInfo().beanName()),
                    item.taskInfo().status(),
                    item.nodeName());
        }
    }
}
