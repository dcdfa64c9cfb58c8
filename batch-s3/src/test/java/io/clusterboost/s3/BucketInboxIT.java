package io.clusterboost.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.jobs.Inbox;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.test.internal.http.S3Server;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

/** Two nodes that watch one prefix. The manual shows the job and the inbox on a disk. */
@Tag("servers")
class BucketInboxIT {

    record Payment(long id, BigDecimal amount) {}

    static class OnADisk {

        @Bean
        Inbox bank(Job loadBank) {
            return Inbox.named("bank").watch("/data/in/*.csv").run(loadBank).build();
        }
    }

    @EnableAutoConfiguration
    static class InABucket {

        @Bean
        Inbox bank(Job loadBank, TestBucket bucket) {
            return Inbox.named("bank")
                    .watch(bucket.at("in/*.csv"))
                    .run(loadBank)
                    .settleTime(Duration.ofMillis(200))
                    .build();
        }

        @Bean
        Job loadBank(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
            Step step = steps.named("loadBank")
                    .read(job -> read.csv(job.getString(Inbox.FILE), Payment.class))
                    .write(write.table("payment", Payment.class))
                    .build();
            return new JobBuilder("loadBank", repository).start(step).build();
        }
    }

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    private final TestBucket bucket = TestBucket.create();

    @Test
    void eachContentIsLoadedOnceAndEachObjectPutAway() {
        database.execute("create table payment (id bigint, amount numeric)");
        JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
        bucket.put("in/bank.csv.part", "id,amount\n9,9\n");
        ConfigurableApplicationContext first = start("always");
        ConfigurableApplicationContext second = start("never");
        try (first;
                second) {
            send("in/bank.csv", "id,amount\n1,10\n");
            send("in/bank.csv", "id,amount\n2,20\n");
            send("in/a copy+%.csv", "id,amount\n1,10\n");
            send("in/bad.csv", "id,amount\nx,30\n");

            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(bucket.keys())
                            .map(key -> key.replaceFirst("/bank-[^/]+/", "/ID/"))
                            .containsExactlyInAnyOrder(
                                    "in/bank.csv.part",
                                    "in/done/ID/bank.csv",
                                    "in/done/ID/bank.csv",
                                    "in/done/ID/a copy+%.csv",
                                    "in/failed/ID/bad.csv"));
        }
        assertThat(jdbc.queryForList("select id from payment", Long.class)).containsExactlyInAnyOrder(1L, 2L);
    }

    private void send(String key, String content) {
        bucket.put(key, content);
        await().atMost(Duration.ofSeconds(30)).until(() -> !bucket.keys().contains(key));
    }

    private ConfigurableApplicationContext start(String schema) {
        return new SpringApplicationBuilder(InABucket.class)
                .bannerMode(Banner.Mode.OFF)
                .initializers(context -> context.getBeanFactory().registerSingleton("bucket", bucket))
                .properties(new HashMap<String, Object>(S3Server.properties(bucket.endpoint())))
                .properties(database.springProperties())
                .properties("spring.batch.jdbc.initialize-schema=" + schema, "spring.batch.job.enabled=false")
                .properties("logging.level.root=warn", "logging.level.org.springframework.batch=off")
                .run();
    }
}
