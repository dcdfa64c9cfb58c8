package io.clusterboost.example01;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterReadyEvent;
import io.clusterboost.ignite.NodeLeftEvent;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.event.EventListener;

/** Every node writes two entries when the cluster is ready. Then each shows its own share, and the first shows all. */
@SpringBootApplication
public class Example01 {

    private final Cluster cluster;
    private final Notes notes;
    private final AllNotes allNotes;
    private final CountDownLatch firstNodeLeft = new CountDownLatch(1);

    Example01(Cluster cluster, Notes notes, AllNotes allNotes) {
        this.cluster = cluster;
        this.notes = notes;
        this.allNotes = allNotes;
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Example01.class, arguments).close();
    }

    @EventListener(NodeLeftEvent.class)
    void onNodeLeft() {
        firstNodeLeft.countDown();
    }

    @EventListener(ClusterReadyEvent.class)
    void onReady() throws InterruptedException {
        long base = cluster.getNodeOrder() * 100;
        notes.putAll(Map.of(new Notes.Key(base), new Notes.Note("0"), new Notes.Key(base + 1), new Notes.Note("1")));
        if (!cluster.isFirstNode()) {
            firstNodeLeft.await();
            return;
        }
        while (allNotes.stream().count() < 2L * cluster.getNodes().size()) {
            Thread.sleep(50);
        }
        cluster.executeBean(ShowShare.class);
        System.out.println("In the cluster: " + allNotes.networkGetAll());
    }
}
