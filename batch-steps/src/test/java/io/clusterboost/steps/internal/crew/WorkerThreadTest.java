package io.clusterboost.steps.internal.crew;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.steps.internal.chunk.CrewState;
import io.clusterboost.steps.internal.chunk.Lookahead;
import io.clusterboost.steps.internal.chunk.Worker;
import io.clusterboost.steps.internal.partition.PartitionStore;
import io.clusterboost.steps.internal.partition.WorkerId;
import io.clusterboost.steps.spi.Directive;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WorkerThreadTest {

    /** Each telling makes the manager query the database and send a directive, so the two would spin. */
    @Test
    void anIdleWorkerTellsItsManagerOnceHoweverOftenItIsWoken() throws InterruptedException {
        Directive split = new Directive(1, 0, List.of(1), false);
        CrewState orders = new CrewState(split, () -> "node", Duration.ZERO);
        AtomicInteger looks = new AtomicInteger();
        AtomicInteger tellings = new AtomicInteger();
        PartitionStore nothingFree = (PartitionStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {PartitionStore.class}, (proxy, method, arguments) -> {
                    orders.follow(looks.incrementAndGet() < 5 ? split : Directive.STOP);
                    return List.of();
                });
        Worker worker = new Worker(
                new WorkerId("crew", 1, "node"), 1, nothingFree, Lookahead.NONE, partition -> fail("Nothing was free"));

        new WorkerThread(worker, orders, new Slots(1), new Backoff(Duration.ZERO), true, tellings::incrementAndGet)
                .run();

        assertThat(looks).hasValue(5);
        assertThat(tellings).hasValue(1);
    }
}
