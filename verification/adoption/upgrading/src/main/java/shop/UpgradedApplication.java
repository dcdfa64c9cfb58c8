package shop;

import io.clusterboost.readers.Readers;
import io.clusterboost.scheduler.Fire;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** Built once on an earlier release and once on this one. Each row says which node wrote it. */
@SpringBootApplication
@EnableScheduling
public class UpgradedApplication {

    record Order(long id) {}

    record Invoice(long orderId, String node) {}

    private final JdbcTemplate jdbc;
    private final String node;

    UpgradedApplication(JdbcTemplate jdbc, @Value("${cluster.node-name}") String node) {
        this.jdbc = jdbc;
        this.node = node;
    }

    @Bean
    Job billing(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        return new JobBuilder("billing", repository)
                .start(steps.named("invoice")
                        .read(read.table("orders", Order.class))
                        .process(this::invoice)
                        .write(write.table("invoices", Invoice.class))
                        .build())
                .build();
    }

    /** Slow until the test empties the table {@code brake}, so that the job outlasts the upgrade. */
    private Invoice invoice(Order order) {
        if (order.id() % 20 == 0) {
            jdbc.execute("select pg_sleep(0.1) from brake");
        }
        return new Invoice(order.id(), node);
    }

    @Bean
    @ConditionalOnProperty("launch")
    ApplicationRunner launch(JobOperator operator, Job billing) {
        return arguments -> operator.start(billing, new JobParameters());
    }

    @Scheduled(cron = "*/15 * * * * *")
    void tick() {
        jdbc.update("insert into fires values (?, ?)", Fire.current().scheduledAt().getEpochSecond(), node);
    }

    public static void main(String[] arguments) {
        SpringApplication.run(UpgradedApplication.class, arguments);
    }
}
