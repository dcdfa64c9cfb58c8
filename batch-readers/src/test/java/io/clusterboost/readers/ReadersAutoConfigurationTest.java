package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.ByteArrayResource;

class ReadersAutoConfigurationTest {

    private final ApplicationContextRunner runner =
            new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(ReadersAutoConfiguration.class));

    @Test
    void filesNeedNoDatabase() {
        ByteArrayResource file = new ByteArrayResource(new byte[] {'a', '\n', '1'});
        runner.run(
                context -> assertThat(Reading.all(context.getBean(Readers.class).csv(file)))
                        .containsExactly(Map.of("a", "1")));
    }

    @Test
    void canBeTurnedOff() {
        runner.withPropertyValues("batch.readers.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(Readers.class));
    }

    @Test
    void refusesAPageOfNoRows() {
        runner.withPropertyValues("batch.page.size=0")
                .run(context -> assertThat(context).hasFailed());
    }

    @Test
    void eachFetchOfThePropertysSizeIsObservedUnlessTheSourceHasItsOwn() {
        List<String> observed = new ArrayList<>();
        ObservationRegistry registry = ObservationRegistry.create();
        registry.observationConfig().observationHandler((Observation.Context page) -> observed.add(page.getName()));
        try (TestDatabase database = TestDatabase.h2()) {
            database.execute("create table t(id int primary key) as select x from system_range(1, 25)");
            runner.withBean(DataSource.class, database::dataSource)
                    .withBean(ObservationRegistry.class, () -> registry)
                    .withPropertyValues("batch.page.size=10")
                    .run(context -> {
                        JdbcSource<Long> source = context.getBean(Readers.class).table("t", Long.class);
                        assertThat(Reading.all(source)).hasSize(25);
                        assertThat(observed).hasSize(3).containsOnly("clusterboost.page");
                        assertThat(Reading.all(source.pageSize(30))).hasSize(25);
                        assertThat(observed).hasSize(4);
                    });
        }
    }
}
