package io.clusterboost.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.support.GenericXmlApplicationContext;
import org.springframework.scheduling.annotation.Scheduled;

class PlainXmlIT {

    public record Ticker(Fires fires) {
        @Scheduled(fixedRate = 100)
        public void tick() {
            fires.add("spring");
        }

        public void tock() {
            fires.add("quartz");
        }
    }

    private final Fires fires = new Fires();

    @AutoClose
    private final TestDatabase database = TestDatabase.h2();

    @ParameterizedTest
    @ValueSource(
            classes = {
                CuratorLeaderLatch.class,
                CuratorLeaderSelector.class,
                ZooKeeperLeaderElection.class,
                JdbcLeaderElection.class
            })
    void springAndQuartzFireOncePerClusterWithoutBoot(Class<?> election, @TempDir Path folder) throws Exception {
        try (Ensemble ensemble = new Ensemble(folder);
                GenericXmlApplicationContext first = node(election, ensemble)) {
            fires.awaitMore("quartz", 1);
            try (GenericXmlApplicationContext second = node(election, ensemble)) {
                ScheduleManager manager = second.getBean(ScheduleManager.class);
                Patience.eventually().until(() -> manager.getParticipants().size() == 2);
                fires.awaitMore("spring", 2);
                first.getBean(ScheduleManager.class).relinquishLeadership();
                fires.awaitInTermOf(second.getBean(LeaderElection.class), "spring");
                fires.awaitInTermOf(second.getBean(LeaderElection.class), "quartz");
                assertThat(manager.getTasks())
                        .extracting(TaskStatus::name)
                        .containsExactly(Ticker.class.getName() + ".tick [rate PT0.1S]", "tock.often [rate PT0.1S]");
            }
        }
        for (String label : List.of("spring", "quartz")) {
            List<Instant> instants = fires.instants(label);
            assertThat(instants)
                    .doesNotHaveDuplicates()
                    .allMatch(each -> Duration.between(instants.get(0), each).toMillis() % 100 == 0);
        }
    }

    private GenericXmlApplicationContext node(Class<?> election, Ensemble ensemble) {
        GenericXmlApplicationContext context = new GenericXmlApplicationContext();
        context.getBeanFactory().registerSingleton("ensemble", ensemble.connectString());
        context.getBeanFactory().registerSingleton("fires", fires);
        context.getBeanFactory().registerSingleton("database", JdbcContract.connections(database));
        context.getEnvironment().setActiveProfiles(election.getSimpleName());
        context.load("plain-beans.xml");
        context.refresh();
        return context;
    }
}
