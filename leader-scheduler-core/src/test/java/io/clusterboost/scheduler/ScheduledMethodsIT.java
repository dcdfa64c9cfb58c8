package io.clusterboost.scheduler;

import static io.clusterboost.scheduler.TaskStatus.Scope.PER_CLUSTER;
import static io.clusterboost.scheduler.TaskStatus.Scope.PER_NODE;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.LeaderElectionTaskSchedulerTest.Switch;
import io.clusterboost.scheduler.internal.boot.BootSchedules;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.TaskRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

public class ScheduledMethodsIT {

    public record Ticker(Fires fires, String label) {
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
        mixed().withPropertyValues("leader.candidate=false").run(follower -> {
            var unused = follower.getBean("taskScheduler", TaskScheduler.class)
                    .schedule(() -> fires.add("heartbeat"), Instant.now());
            fires.awaitMore("cache", 2);
            Patience.eventually().until(() -> !fires.of("heartbeat").isEmpty());
            assertThat(BootNodes.tasks(follower, PER_NODE))
                    .containsExactly(getClass().getName() + " (lambda)", "mixed.refreshCache");
            assertThat(BootNodes.tasks(follower, PER_CLUSTER))
                    .containsExactly(
                            "mixed.nightly [cron 0 0 2 * * * Asia/Tokyo]",
                            "mixed.nightly [cron 0 0 2 * * * Europe/Berlin]",
                            "warm-up [once]");
            assertThat(fires.of("once on special-")).isEmpty();

            follower.getBean(ScheduleManager.class).runNow("mixed.nightly");
            BootNodes.becomeCandidate(follower);
            Patience.eventually()
                    .until(() -> fires.of("once on special-").size() == 1
                            && fires.of("nightly").size() == 1);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"opt-in", ""})
    void optInModeAndTheCoreAloneGateOnlyWhatIsAnnotated(String mode) {
        mixed().withPropertyValues("leader.mode=" + mode)
                .run(node -> assertThat(BootNodes.tasks(node, PER_CLUSTER)).containsExactly("warm-up [once]"));
    }

    @Test
    void startUpListsEachTask() {
        try (Logs logs = new Logs(TaskRegistry.class)) {
            nodes.node()
                    .withBean("listed", Mixed.class, () -> new Mixed(fires))
                    .withBean("taskScheduler", ThreadPoolTaskScheduler.class)
                    .withBean("special", ThreadPoolTaskScheduler.class)
                    .run(node -> assertThat(logs.lines)
                            .contains(
                                    "INFO Per-cluster task: listed.nightly [cron 0 0 2 * * * Asia/Tokyo]",
                                    "INFO Per-node task: listed.refreshCache"));
        }
    }

    @Test
    void theApplicationsOwnElectionHasItsClaimsAndPauseInTheDatabase() {
        ApplicationContextRunner node =
                nodes.node().withBean(Switch.class).withBean("ticker", Ticker.class, () -> new Ticker(fires, "tick"));
        node.run(first -> node.run(second -> {
            first.getBean(Switch.class).term = OptionalLong.of(1);
            second.getBean(Switch.class).term = OptionalLong.of(2);
            fires.awaitMore("tick", 6);
            first.getBean(ScheduleManager.class).pause();

            assertThat(second.getBean(ScheduleManager.class).isPaused()).isTrue();

            second.getBean(BootSchedules.class).stop();
            Patience.eventually().until(() -> !second.getBean(Switch.class).isLeader());
        }));

        List<Instant> instants = fires.instants("tick");
        assertThat(instants)
                .doesNotHaveDuplicates()
                .allMatch(each -> Duration.between(instants.get(0), each).toMillis() % 50 == 0);
    }

    @Test
    void aPauseAndItsEndReachATasksScheduleInAnotherRelease() {
        Function<Duration, ApplicationContextRunner> release = rate -> nodes.node()
                .withBean(
                        SchedulingConfigurer.class,
                        () -> tasks -> tasks.addFixedRateTask(new NamedTask("sync", () -> fires.add("sync")), rate));
        release.apply(Duration.ofHours(1)).run(old -> {
            Patience.eventually().until(() -> !fires.of("sync").isEmpty());
            release.apply(Duration.ofHours(2)).run(fresh -> {
                fresh.getBean(ScheduleManager.class).pause("sync");
                assertThat(old.getBean(ScheduleManager.class).getTasks().get(0).paused())
                        .isTrue();
                old.getBean(ScheduleManager.class).resume("sync");
                assertThat(fresh.getBean(ScheduleManager.class)
                                .getTasks()
                                .get(0)
                                .paused())
                        .isFalse();
            });
        });
    }

    @Test
    void aNodeThatIsNoCandidateDoesNotLeadTheApplicationsOwnElection() {
        nodes.node()
                .withPropertyValues("leader.candidate=false")
                .withBean(Switch.class)
                .run(node -> {
                    node.getBean(Switch.class).term = OptionalLong.of(1);
                    Patience.eventually()
                            .until(() -> !node.getBean(Switch.class).isLeader());
                });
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
    void anUnnamedTaskHeedsThePauseWithoutAskingTheStoreAtEachTick() {
        SchedulingConfigurer configurer =
                tasks -> tasks.addFixedRateTask(() -> fires.add("lambda"), Duration.ofMillis(1));
        nodes.node().withBean(SchedulingConfigurer.class, () -> configurer).run(node -> {
            fires.awaitMore("lambda", 1);
            int before = nodes.statements.get();
            fires.awaitMore("lambda", 200);
            assertThat(nodes.statements.get() - before).isLessThan(150);

            node.getBean(ScheduleManager.class).pause();
            assertThat(node.getBean(ElectionSchedules.class).leadsUnpaused()).isFalse();
        });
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
