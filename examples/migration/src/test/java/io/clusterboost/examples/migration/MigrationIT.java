package io.clusterboost.examples.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

class MigrationIT {

    @Test
    void theJobWritesTheSameBeforeAndAfter() {
        List<String> before = outputOf("before");

        assertThat(before).hasSize(484).contains("100 No rate for XXX", "37 7.99", "2 2.69");
        assertThat(outputOf("after")).isEqualTo(before);
    }

    private static List<String> outputOf(String profile) {
        try (ConfigurableApplicationContext context = SpringApplication.run(
                Migration.class, "--spring.profiles.active=" + profile, "--nightly=* * * * * *")) {
            JdbcTemplate jdbc = context.getBean(JdbcTemplate.class);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> jdbc.queryForList("select status from batch_job_execution", String.class)
                            .contains("COMPLETED"));
            return jdbc.queryForList(
                    "select subscription_id || ' ' || amount from renewal union all select subscription_id || ' ' || reason from complaint order by 1",
                    String.class);
        }
    }
}
