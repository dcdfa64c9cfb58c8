package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class WritersAutoConfigurationTest {

    private final ApplicationContextRunner runner =
            new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(WritersAutoConfiguration.class));

    @Test
    void writesToTheApplicationsDataSource() {
        try (TestDatabase database = TestDatabase.h2()) {
            database.execute("create table t (n int)");
            runner.withBean(DataSource.class, database::dataSource).run(context -> {
                context.getBean(Writers.class).table("t").write(Chunk.of(Map.<String, Object>of("n", 4)));
                assertThat(new JdbcTemplate(database.dataSource()).queryForObject("select n from t", Integer.class))
                        .isEqualTo(4);
            });
        }
    }

    @Test
    void needsADataSource() {
        runner.run(context -> assertThat(context).doesNotHaveBean(Writers.class));
    }

    @Test
    void canBeTurnedOff() {
        runner.withBean(DataSource.class, SimpleDriverDataSource::new)
                .withPropertyValues("batch.writers.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(Writers.class));
    }
}
