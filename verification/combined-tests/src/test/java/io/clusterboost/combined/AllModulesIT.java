package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.test.TestDatabase;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.web.client.RestClient;

/** With the settings that most often trip a library. Virtual threads take effect from Java 21. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "spring.main.lazy-initialization=true",
            "spring.threads.virtual.enabled=true",
            "spring.batch.job.enabled=false",
            "spring.batch.jdbc.initialize-schema=always",
            "server.address=127.0.0.1",
            "batch.admin.open-on-loopback=true",
            "logging.level.root=warn"
        })
@DirtiesContext
class AllModulesIT {

    private static final TestDatabase MAIN = TestDatabase.postgres();
    private static final TestDatabase ARCHIVE = TestDatabase.postgres();

    @Autowired
    ApplicationContext context;

    @LocalServerPort
    int port;

    @DynamicPropertySource
    static void databases(DynamicPropertyRegistry properties) {
        properties.add("spring.datasource.url", MAIN::url);
        properties.add("spring.datasource.username", MAIN::username);
        properties.add("spring.datasource.password", MAIN::password);
        properties.add("archive.jdbc-url", ARCHIVE::url);
        properties.add("archive.username", ARCHIVE::username);
        properties.add("archive.password", ARCHIVE::password);
    }

    @Test
    void aJobThatTheApiStartsCopiesToTheOtherDatabaseAndIsReported() {
        MAIN.execute("create table item (id bigint primary key)", "insert into item select generate_series(1, 1000)");
        ARCHIVE.execute("create table item (id bigint)");
        RestClient api = RestClient.create("http://127.0.0.1:" + port + "/api");

        Object id = api.post()
                .uri("/jobs/archiving/start")
                .retrieve()
                .body(Map.class)
                .get("executionId");

        await().until(
                        () -> api.get()
                                .uri("/jobexecutions/" + id)
                                .retrieve()
                                .body(Map.class)
                                .get("batchStatus"),
                        "COMPLETED"::equals);
        assertThat(new JdbcTemplate(ARCHIVE.dataSource()).queryForObject("select count(*) from item", Long.class))
                .isEqualTo(1000);
        assertThat(context.getBean(PlatformTransactionManager.class)).isInstanceOf(JpaTransactionManager.class);
        await().until(() -> context.getBean(MeterRegistry.class).find("clusterboost.records").counters().stream()
                .anyMatch(counter -> counter.count() == 1000));
    }

    @Test
    void aScheduledMethodFiresUnderTheElection() {
        await().until(() -> context.getBean(Shop.Ticker.class).ticks.get() > 1);
    }

    @Test
    void aBeanTaskRuns() {
        assertThat(context.getBean(Cluster.class).runBean(Shop.Echo.class, "hello"))
                .containsExactly("hello");
    }
}
