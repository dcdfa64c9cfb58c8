package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;

/** One application on a database of its own, with helpers to run a step and to see what it wrote. */
public final class StepRig implements AutoCloseable {

    public record Row(int n) {}

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Application {}

    public final TestDatabase database;
    public final ConfigurableApplicationContext context;
    public final ParallelSteps steps;

    public StepRig(TestDatabase database, List<Class<?>> beans, String... properties) {
        this.database = database;
        this.context = new SpringApplicationBuilder(Application.class)
                .sources(beans.toArray(Class<?>[]::new))
                .bannerMode(Banner.Mode.OFF)
                .properties(database.springProperties())
                .properties("spring.batch.jdbc.initialize-schema=always", "spring.batch.job.enabled=false")
                .properties("batch.slots=3", "logging.level.root=warn", "logging.level.org.springframework.batch=off")
                .properties(properties)
                .run();
        this.steps = context.getBean(ParallelSteps.class);
    }

    JdbcTemplate jdbc() {
        return new JdbcTemplate(context.getBean(DataSource.class));
    }

    /** A new table with no key, so that a doubled row shows. */
    public String newTable() {
        String table = "t" + UUID.randomUUID().toString().replace("-", "");
        database.execute("create table " + table + " (n int)");
        return table;
    }

    public ItemWriter<Row> into(String table) {
        return context.getBean(Writers.class).table(table, Row.class);
    }

    public Job job(String name, Step step) {
        return new JobBuilder(name, context.getBean(JobRepository.class))
                .start(step)
                .build();
    }

    public JobExecution run(Step step) {
        return run(job("job" + UUID.randomUUID(), step), new JobParameters());
    }

    public JobExecution run(Job job, JobParameters parameters) {
        try {
            return context.getBean(JobOperator.class).start(job, parameters);
        } catch (Exception refused) {
            throw new IllegalStateException(refused);
        }
    }

    public List<Integer> rowsOf(String table) {
        return new JdbcTemplate(database.dataSource())
                .queryForList("select n from " + table + " order by n", Integer.class);
    }

    void assertHoldsOneTo(int count, String table) {
        assertThat(rowsOf(table))
                .isEqualTo(IntStream.rangeClosed(1, count).boxed().toList());
    }

    @Override
    public void close() {
        context.close();
        database.close();
    }
}
