package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.admin.AdminServer;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.test.TcpProxy;
import java.util.List;
import java.util.Map;
import org.apache.curator.test.InstanceSpec;
import org.apache.curator.test.TestingServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** The application's own tasks, on a node that is elected in ZooKeeper. */
@Tag("servers")
@ExtendWith(Browser.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TasksBrowserIT {

    @EnableScheduling
    static class Nightly {

        private final Jobs jobs;
        private volatile boolean fails = true;

        Nightly(Jobs jobs) {
            this.jobs = jobs;
        }

        @Scheduled(cron = "0 0 2 29 2 *")
        void load() {
            jobs.start("quick", Map.of("token", "hunter2"), null);
            if (fails) {
                throw new IllegalStateException(
                        "hunter2 is refused", new IllegalArgumentException("No way to https://bob:swordfish@bank"));
            }
        }
    }

    private final Browser browser;
    private final TestingServer zooKeeper;
    private final TcpProxy wire;
    private final AdminServer server;

    TasksBrowserIT(Browser browser) throws Exception {
        this.browser = browser;
        Map<String, Object> onLoopback = Map.of("clientPortAddress", "127.0.0.1", "admin.enableServer", "false");
        zooKeeper = new TestingServer(new InstanceSpec(null, -1, -1, -1, true, -1, -1, -1, onLoopback), true);
        wire = TcpProxy.to("127.0.0.1", zooKeeper.getPort());
        server = AdminServer.start(
                List.of(Nightly.class), "leader.mode=all", "leader.zookeeper.connect-string=127.0.0.1:" + wire.port());
    }

    @AfterEach
    void leave() {
        wire.repair();
        browser.leave();
    }

    @AfterAll
    void stop() throws Exception {
        try (zooKeeper;
                wire) {
            server.close();
        }
    }

    @Test
    @Order(1)
    void showsWhyATaskFailedAndStoresNoSecret() {
        String task = server.get("/tasks").json().at("/tasks/0/name").asString();
        String body = "{\"task\": \"%s\"}".formatted(task);
        server.post("/tasks/run", body);
        browser.open(server.url() + "/batch/#/schedules");

        String reason = "IllegalStateException: ****** is refused; caused by IllegalArgumentException: No way to"
                + " https://bob:******@bank";
        browser.refreshesUntil(reason);
        browser.resize(390);
        browser.screenshot("task-error");
        assertThat(server.bean(JdbcTemplate.class).queryForList("select fire_error from cb_task_error", String.class))
                .containsExactly(reason);

        server.bean(Nightly.class).fails = false;
        server.post("/tasks/run", body);
        assertThat(browser.refreshesUntil("Succeeded")).doesNotContain("refused");
    }

    @Test
    @Order(2)
    void namesALostZooKeeperAndGoesOnWithJobs() {
        browser.open(server.url() + "/batch/#/schedules");
        browser.click("Pause all");

        wire.blackhole();
        browser.click("Pause all");
        browser.sees(
                "ZooKeeper does not answer. This is the state of", "ZooKeeper does not answer. Nothing was changed");
        browser.screenshot("zookeeper");
        assertThat(server.get("/tasks").refusal(503, "DataAccessResourceFailureException"))
                .startsWith("ZooKeeper");

        browser.click("Close");
        browser.click("Jobs");
        browser.click("Start numbered");
        browser.click("Start");
        browser.sees("numbered.step1");
    }
}
