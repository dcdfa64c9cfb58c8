package io.clusterboost.scheduler;

import static io.clusterboost.scheduler.TaskStatus.Scope.PER_CLUSTER;
import static io.clusterboost.scheduler.TaskStatus.Scope.PER_NODE;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

class ScheduledMethodsTest {

    record Ticker(Fires fires, String label) {
        @Scheduled(fixedRate = 50)
        void tick() {
            fires.add(label);
        }
    }

    record Mixed(Fires fires) {
        @Scheduled(cron = "0 0 2 * * *", zone = "Europe/Berlin")
        @Scheduled(cron = "0 0 2 * * *", zone = "Asia/Tokyo")
        void nightly() {
            fires.add("nightly");
        }

        @PerNode
        @Scheduled(fixedDelay = 50)
        void refreshCache() {
            fires.add("cache");
        }

        @PerCluster(name = "warm-up", catchUp = "${late:2h}")
        @Scheduled(initialDelay = 0, scheduler = "special")
        void once() {
            fires.add("once on " + Thread.currentThread().getName().replaceAll("\\d", ""));
        }
    }

    static class Mistaken {
        @PerCluster(catchUp = "soon")
        @Scheduled(fixedRate = 1000)
        void tick() {}
    }

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    private final Fires fires = nodes.fires;

    @Test
    void twoBeansWithOneMethodAreTwoTasksAndEachFiresOnceAcrossAHandover() {
        ApplicationContextRunner node = nodes.node()
                .withBean("east", Ticker.class, () -> new Ticker(fires, "east"))
                .withBean("west", Ticker.class, () -> new Ticker(fires, "west"));
        node.run(first -> {
            BootNodes.awaitLeading(first);
            node.run(second -> {
                assertThat(BootNodes.tasks(second, PER_CLUSTER))
                        .containsExactly("east.tick [rate PT0.05S]", "west.tick [rate PT0.05S]");
                fires.awaitMore("east", 3);
                first.close();
                fires.awaitInTermOf(second.getBean(LeaderElection.class), "east");
                fires.awaitInTermOf(second.getBean(LeaderElection.class), "west");
            });
        });
        assertThat(fires.instants("east")).doesNotHaveDuplicates();
    }

    @Test
    void aFollowerRunsPerNodeMethodsAndTheSchedulersOtherUsers() {
        nodes.node().run(leader -> {
            BootNodes.awaitLeading(leader);
            mixed().run(follower -> {
                var unused = follower.getBean("taskScheduler", TaskScheduler.class)
                        .schedule(() -> fires.add("heartbeat"), Instant.now());
                fires.awaitMore("cache", 2);
                Patience.eventually().until(() -> !fires.of("heartbeat").isEmpty());
                assertThat(BootNodes.tasks(follower, PER_NODE)).containsExactly("mixed.refreshCache");
                assertThat(BootNodes.tasks(follower, PER_CLUSTER))
                        .containsExactly(
                                "mixed.nightly [cron 0 0 2 * * * Asia/Tokyo]",
                                "mixed.nightly [cron 0 0 2 * * * Europe/Berlin]",
                                "warm-up [once]");
                assertThat(fires.of("once on special-")).isEmpty();

                follower.getBean(ScheduleManager.class).runNow("mixed.nightly");
                leader.close();
                Patience.eventually()
                        .until(() -> fires.of("once on special-").size() == 1
                                && fires.of("nightly").size() == 1);
            });
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"opt-in", ""})
    void optInModeAndTheCoreAloneGateOnlyWhatIsAnnotated(String mode) {
        mixed().withPropertyValues("leader.mode=" + mode)
                .run(node -> assertThat(BootNodes.tasks(node, PER_CLUSTER)).containsExactly("warm-up [once]"));
    }

    @Test
    void aPropertyKeepsTasksOnEveryNode() {
        mixed().withPropertyValues("leader.per-node=*.night*")
                .run(node -> assertThat(BootNodes.tasks(node, PER_NODE))
                        .containsExactly("mixed.nightly", "mixed.refreshCache"));
    }

    @Test
    void aConfigurersSchedulerAndTasksAreGated() {
        SchedulingConfigurer configurer = tasks -> {
            tasks.setScheduler(Executors.newSingleThreadScheduledExecutor(Loop.daemons("own")));
            tasks.addFixedRateTask(
                    new NamedTask("sync", () -> fires.add(Thread.currentThread().getName())), Duration.ofMillis(50));
        };
        nodes.node()
                .withBean(SchedulingConfigurer.class, () -> configurer)
                .run(node -> fires.awaitInTermOf(node.getBean(LeaderElection.class), "own-1"));
    }

    @Test
    void annotationsOnAConfigurersTaskCount() {
        @PerNode
        class Everywhere implements Runnable {
            @Override
            public void run() {
                fires.add("everywhere");
            }
        }
        SchedulingConfigurer configurer = tasks -> tasks.addFixedRateTask(new Everywhere(), Duration.ofMillis(50));
        nodes.node()
                .withPropertyValues("leader.candidate=false")
                .withBean(SchedulingConfigurer.class, () -> configurer)
                .run(node -> fires.awaitMore("everywhere", 2));
    }

    @Test
    void aBadCatchUpNamesItsMethod() {
        nodes.node()
                .withBean(Mistaken.class)
                .run(node -> assertThat(node).getFailure().hasMessageContainingAll("Mistaken.tick", "'soon'"));
    }

    private ApplicationContextRunner mixed() {
        return nodes.node()
                .withBean("mixed", Mixed.class, () -> new Mixed(fires))
                .withBean("taskScheduler", ThreadPoolTaskScheduler.class)
                .withBean("special", ThreadPoolTaskScheduler.class);
    }
}
