package io.clusterboost.examples.csv2db;

import static io.clusterboost.examples.csv2db.Curl.awaitField;
import static io.clusterboost.examples.csv2db.Curl.curl;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

@Tag("servers")
class ClusterProfileIT {

    @Test
    void jobsNeedALoginAndProbesDoNot() {
        try (TestDatabase database = TestDatabase.postgres();
                ConfigurableApplicationContext node = start(database)) {
            String api =
                    "http://127.0.0.1:" + node.getEnvironment().getProperty("local.server.port") + "/intro-jberet/api";
            String actuator =
                    "http://127.0.0.1:" + node.getEnvironment().getProperty("local.management.port") + "/actuator";

            assertThat(curl(api + "/jobs").status()).isEqualTo(401);
            assertThat(curl("-u", "reader:r", "-X", "POST", api + "/jobs/csv2db/start")
                            .status())
                    .isEqualTo(403);
            String href = curl("-u", "operator:o", "-X", "POST", api + "/jobs/csv2db/start")
                    .json(201)
                    .get("href")
                    .asString();
            awaitField("batchStatus", "COMPLETED", "-u", "reader:r", href);

            assertThat(curl(actuator + "/health/liveness").status()).isEqualTo(200);
            assertThat(curl(actuator + "/health/readiness").status()).isEqualTo(200);
            assertThat(curl(actuator + "/prometheus").body()).contains("clusterboost_records_total", "cluster_nodes");
        }
    }

    private static ConfigurableApplicationContext start(TestDatabase database) {
        Stream<String> settings = Stream.of(
                "spring.profiles.active=cluster",
                "server.address=127.0.0.1",
                "server.port=0",
                "server.shutdown=immediate",
                "management.server.address=127.0.0.1",
                "management.server.port=0",
                "csv2db.reader-password=r",
                "csv2db.operator-password=o");
        return SpringApplication.run(
                Csv2Db.class,
                Stream.concat(settings, Stream.of(database.springProperties()))
                        .map(setting -> "--" + setting)
                        .toArray(String[]::new));
    }
}
