package io.clusterboost.scheduler.internal.spring;

import static io.clusterboost.scheduler.Patience.eventually;
import static io.clusterboost.scheduler.TaskStatus.Scope.PER_CLUSTER;
import static io.clusterboost.scheduler.TaskStatus.Scope.PER_NODE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.scheduler.BootNodes;
import io.clusterboost.scheduler.Fires;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.NamedTask;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.PerNode;
import io.clusterboost.scheduler.ScheduleManager;
import io.clusterboost.scheduler.ScheduledMethodsIT.Ticker;
import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.internal.support.PrivateFields;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.beans.factory.support.SimpleBeanDefinitionRegistry;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.ImportResource;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.ScheduledAnnotationBeanPostProcessor;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import org.springframework.scheduling.concurrent.SimpleAsyncTaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.config.CronTask;
import org.springframework.scheduling.config.Task;
import org.springframework.scheduling.support.CronTrigger;
import reactor.core.publisher.Mono;

/** However a Spring task is declared, it fires once per cluster, is listed as per-node, or is refused. */
class SpringDeclarationsIT {

    public record Plain(Fires fires) {
        public void tick() {
            fires.add("xml");
        }

        @PerNode
        public void refresh() {}
    }

    @ImportResource("classpath:scheduled-tasks.xml")
    static class Xml {}

    record Twice(Fires fires) {
        @Scheduled(initialDelay = 0)
        @Scheduled(initialDelay = 50)
        void warmUp() {
            fires.add("twice");
        }
    }

    static class Endless {
        @Scheduled(fixedDelay = Long.MAX_VALUE, initialDelay = Long.MAX_VALUE)
        void onRequest() {}
    }

    static class Reactive {
        @Scheduled(fixedRate = 3_600_000)
        Mono<Long> fails() {
            return Mono.delay(Duration.ofMillis(50)).map(tick -> 1 / tick);
        }

        @Scheduled(fixedDelay = 3_600_000)
        Mono<Void> works() {
            return Mono.empty();
        }
    }

    @AutoClose
    private final BootNodes nodes = new BootNodes();

    private final Fires fires = nodes.fires;

    @Test
    void aTaskThatAConfigurerSchedulesAtOnceIsClaimed() {
        SchedulingConfigurer configurer = tasks -> {
            tasks.scheduleCronTask(new CronTask(new NamedTask("direct", () -> fires.add("direct")), "* * * * * *"));
            var unused = tasks.getScheduler()
                    .scheduleAtFixedRate(new NamedTask("lent", () -> fires.add("lent")), Duration.ofMillis(50));
        };

        nodes.node().withBean(SchedulingConfigurer.class, () -> configurer).run(node -> {
            fires.awaitInTermOf(node.getBean(LeaderElection.class), "direct");
            fires.awaitInTermOf(node.getBean(LeaderElection.class), "lent");
        });
    }

    @Test
    void aConfigurerThatWrapsTheSchedulerLeavesAPerNodeTaskOnAFollower() {
        SchedulingConfigurer configurer = tasks -> {
            TaskScheduler inner = tasks.getScheduler();
            tasks.setScheduler(new ConcurrentTaskScheduler(null) {
                @Override
                public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant start, Duration period) {
                    return inner.scheduleAtFixedRate(() -> task.run(), start, period);
                }
            });
        };

        nodes.node()
                .withPropertyValues("leader.candidate=false", "leader.per-node=ticker.*")
                .withBean(SchedulingConfigurer.class, () -> configurer)
                .withBean("ticker", Ticker.class, () -> new Ticker(fires, "tick"))
                .run(node -> fires.awaitMore("tick", 2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTriggerOfAnUnnamedTaskThatHangsOrThrowsStopsThatTaskAloneUntilItAnswers(boolean hangs) {
        CompletableFuture<Void> mended = new CompletableFuture<>();
        Trigger trigger = past -> {
            if (!fires.of("unnamed").isEmpty() && !mended.isDone()) {
                fires.add("asked");
                if (!hangs) {
                    throw new IllegalStateException("The table of schedules is locked");
                }
                mended.join();
            }
            return Instant.now().plusMillis(50);
        };
        SchedulingConfigurer configurer = tasks -> tasks.addTriggerTask(() -> fires.add("unnamed"), trigger);
        nodes.node()
                .withBean(SchedulingConfigurer.class, () -> configurer)
                .withBean(Ticker.class, () -> new Ticker(fires, "tick"))
                .run(node -> {
                    try {
                        eventually().until(() -> !fires.of("asked").isEmpty());
                        fires.awaitMore("tick", 30);
                        assertThat(fires.of("unnamed")).hasSize(1);
                    } finally {
                        mended.complete(null);
                    }
                    fires.awaitMore("unnamed", 2);
                });
    }

    @Test
    void tasksInXmlAreClaimedUnderTheirBeansNames() {
        nodes.node()
                .withUserConfiguration(Xml.class)
                .withBean("east", Plain.class, () -> new Plain(fires))
                .withBean("west", Plain.class, () -> new Plain(fires))
                .run(node -> {
                    assertThat(BootNodes.tasks(node, PER_CLUSTER))
                            .containsExactly("east.tick [rate PT0.05S]", "west.tick [rate PT0.05S]");
                    assertThat(BootNodes.tasks(node, PER_NODE)).contains("east.refresh");
                    fires.awaitInTermOf(node.getBean(LeaderElection.class), "xml");
                });
    }

    @Test
    void theProcessorIsGatedUnderTheNameThatSpring6GivesIt() {
        String name = "org.springframework.context.annotation.internalScheduledAnnotationProcessor";
        SimpleBeanDefinitionRegistry beans = new SimpleBeanDefinitionRegistry();
        beans.registerBeanDefinition(name, new RootBeanDefinition(ScheduledAnnotationBeanPostProcessor.class));

        new GatedSchedulingInstaller().postProcessBeanDefinitionRegistry(beans);

        assertThat(beans.getBeanDefinition(name).getBeanClassName())
                .isEqualTo(GatedSchedulingPostProcessor.class.getName());
    }

    @Test
    void aSecondProcessorOfTheApplicationsOwnIsRefused() {
        withOwnProcessor()
                .run(node -> assertThat(node)
                        .getFailure()
                        .hasMessageContainingAll("Ticker.tick", "every node", "leader.per-node"));
    }

    @Test
    void theAdviceOfThatRefusalCanBeFollowed() {
        withOwnProcessor()
                .withPropertyValues("leader.per-node=*Ticker.tick")
                .run(node -> assertThat(BootNodes.tasks(node, PER_NODE)).contains(Ticker.class.getName() + ".tick"));
    }

    @Test
    void aChildContextThatSchedulesByItselfIsRefused() {
        nodes.node()
                .run(parent -> new ApplicationContextRunner()
                        .withParent(parent)
                        .withUserConfiguration(BootNodes.Scheduling.class)
                        .withBean(Ticker.class, () -> new Ticker(fires, "child"))
                        .run(child -> assertThat(child).getFailure().hasMessageContaining("Ticker.tick")));
    }

    @Test
    void aParentContextThatSchedulesByItselfIsRefused() {
        new ApplicationContextRunner()
                .withUserConfiguration(BootNodes.Scheduling.class)
                .withBean(Ticker.class, () -> new Ticker(fires, "parent"))
                .run(parent -> nodes.node()
                        .withParent(parent)
                        .run(node -> assertThat(node).getFailure().hasMessageContaining("Ticker.tick")));
    }

    @Test
    void whatIsHandedStraightToTheSchedulerRunsOnAFollowerAndIsListedByItsCode() {
        record Early(TaskScheduler scheduler, Fires fires) implements InitializingBean, Runnable {
            @Override
            public void afterPropertiesSet() {
                var unused = scheduler.schedule(this, new CronTrigger("* * * * * *"));
            }

            @Override
            public void run() {
                fires.add("early");
            }
        }
        nodes.node()
                .withPropertyValues("leader.candidate=false")
                .withBean(Early.class)
                .withBean("ticker", Ticker.class, () -> new Ticker(fires, "tick"))
                .run(node -> {
                    for (String name : List.of("reminder 1", "reminder 2")) {
                        var unused = node.getBean(ThreadPoolTaskScheduler.class)
                                .schedule(new NamedTask(name, () -> fires.add("late")), Instant.now());
                    }

                    eventually()
                            .until(() -> fires.of("late").size() == 2
                                    && !fires.of("early").isEmpty());
                    assertThat(BootNodes.tasks(node, PER_NODE))
                            .containsExactlyInAnyOrder(
                                    Early.class.getName(), getClass().getName() + " (lambda)");
                });
    }

    @Test
    void aSchedulerBeanThatCannotBeWatchedIsListedAsAWhole() {
        nodes.node()
                .withBean("virtual", SimpleAsyncTaskScheduler.class)
                .run(node -> assertThat(BootNodes.tasks(node, PER_NODE))
                        .containsExactly("virtual (tasks handed straight to this scheduler)"));
    }

    @Test
    void aTaskThatGetsPastTheGateAfterStartUpIsListed() {
        nodes.node().withBean(ScheduledAnnotationBeanPostProcessor.class).run(node -> {
            node.getAutowireCapableBeanFactory().initializeBean(new Ticker(fires, "late"), "late");

            eventually().until(() -> {
                node.getBean(GateAudit.class).round();
                return BootNodes.tasks(node, PER_NODE).contains(Ticker.class.getName() + ".tick");
            });
        });
    }

    @Test
    void twoOneTimeSchedulesOfOneMethodBothRun() {
        nodes.node().withBean("twice", Twice.class, () -> new Twice(fires)).run(node -> {
            assertThat(BootNodes.tasks(node, PER_CLUSTER))
                    .containsExactly("twice.warmUp [once #2]", "twice.warmUp [once]");
            eventually().until(() -> fires.of("twice").size() == 2);
        });
    }

    @Test
    void aMethodThatNeverFallsDueRunsOnRequest() {
        nodes.node().withBean("endless", Endless.class).run(node -> {
            node.getBean(ScheduleManager.class).runNow("endless.onRequest");
            eventually().until(() -> outcomes(node).equals(List.of(Outcome.SUCCEEDED)));
        });
    }

    @Test
    void aReactiveRunEndsAsItsPublisherDoes() {
        nodes.node()
                .withBean(Reactive.class)
                .run(node ->
                        eventually().until(() -> outcomes(node).equals(List.of(Outcome.FAILED, Outcome.SUCCEEDED))));
    }

    @Test
    void aFieldThatAReleaseHasRenamedOrRetypedIsRefusedByName() {
        Runnable wrapped = new Task(() -> {}).getRunnable();

        assertThatThrownBy(() -> PrivateFields.read(wrapped, "delegate", Runnable.class))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(Task.class.getName(), "'delegate'", "leader.enabled=false");
        assertThatThrownBy(() -> PrivateFields.read(wrapped, "runnable", ZoneId.class))
                .isInstanceOf(SetupException.class);
    }

    private ApplicationContextRunner withOwnProcessor() {
        return nodes.node()
                .withBean(ScheduledAnnotationBeanPostProcessor.class)
                .withBean("ticker", Ticker.class, () -> new Ticker(fires, "tick"));
    }

    private static List<Outcome> outcomes(ApplicationContext node) {
        return node.getBean(ScheduleManager.class).getTasks().stream()
                .map(TaskStatus::lastFire)
                .filter(Objects::nonNull)
                .map(TaskStatus.LastFire::outcome)
                .toList();
    }
}
