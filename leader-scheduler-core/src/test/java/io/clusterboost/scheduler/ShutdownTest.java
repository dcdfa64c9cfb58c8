package io.clusterboost.scheduler;

import static io.clusterboost.scheduler.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.context.LifecycleAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.annotation.Scheduled;

class ShutdownTest {

    record Slow(Fires fires, Callable<?> work) {

        @Scheduled(initialDelay = 0)
        void run() throws Exception {
            fires.add("began");
            try {
                work.call();
                fires.add("finished");
            } catch (InterruptedException interruption) {
                fires.add("interrupted");
            }
        }
    }

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    private final Fires fires = nodes.fires;
    private final CountDownLatch finish = new CountDownLatch(1);

    @Test
    void waitsForARunBeyondSpringsOwnPatience() {
        node(this::awaitFinish).run(node -> {
            eventually().until(() -> !fires.of("began").isEmpty());
            LeaderElection election = node.getBean(LeaderElection.class);
            CompletableFuture<Void> closing = CompletableFuture.runAsync(node::close, work -> new Thread(work).start());

            eventually().during(Duration.ofMillis(300)).until(() -> !election.isLeader() && !closing.isDone());
            finish.countDown();
            closing.join();
        });

        assertThat(fires.of("finished")).hasSize(1);
    }

    @Test
    void waitsNoLongerThanItIsTold() {
        node(this::awaitFinish)
                .withPropertyValues("leader.shutdown-wait=10ms")
                .run(node -> eventually().until(() -> !fires.of("began").isEmpty()));

        eventually().until(() -> !fires.of("interrupted").isEmpty());
    }

    @Test
    void doesNotWaitForTheTaskThatAskedForIt() {
        CompletableFuture<ConfigurableApplicationContext> context = new CompletableFuture<>();
        node(() -> {
                    context.join().close();
                    return null;
                })
                .run(node -> {
                    context.complete(node);
                    eventually().until(() -> !fires.of("finished").isEmpty());
                });
    }

    private Object awaitFinish() throws InterruptedException {
        finish.await();
        return finish;
    }

    private ApplicationContextRunner node(Callable<?> work) {
        return nodes.node()
                .withConfiguration(AutoConfigurations.of(LifecycleAutoConfiguration.class))
                .withPropertyValues("spring.lifecycle.timeout-per-shutdown-phase=1ms")
                .withBean(Slow.class, () -> new Slow(fires, work));
    }
}
