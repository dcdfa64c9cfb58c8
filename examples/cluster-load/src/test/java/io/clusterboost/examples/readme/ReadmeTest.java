package io.clusterboost.examples.readme;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.DefaultApplicationArguments;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;

/** Runs the README's example. */
class ReadmeTest {

    @Test
    void replacesTheInvoicesOfOneDay() {
        try (TestDatabase database = TestDatabase.h2()) {
            database.execute(
                    "create table orders(id bigint primary key, due date, amount numeric(8, 2))",
                    "insert into orders values (1, date '2027-01-05', 10), (2, date '2027-01-06', 20), (3, date '2027-01-05', 30)",
                    "create table invoices(order_id bigint primary key, due date, total numeric(8, 2))",
                    "insert into invoices values (1, date '2027-01-05', 99), (2, date '2027-01-06', 24)");

            new ApplicationContextRunner()
                    .withUserConfiguration(Billing.class)
                    .withPropertyValues(database.springProperties())
                    .withPropertyValues("cluster.enabled=false", "spring.batch.job.enabled=false", "day=2027-01-05")
                    .run(context -> context.getBean(ApplicationRunner.class).run(new DefaultApplicationArguments()));

            assertThat(new JdbcTemplate(database.dataSource())
                            .queryForList("select order_id || ':' || total from invoices", String.class))
                    .containsExactlyInAnyOrder("1:12.00", "2:24.00", "3:36.00");
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Billing {

        record Order(long id, LocalDate due, BigDecimal amount) {}

        record Invoice(long orderId, LocalDate due, BigDecimal total) {}

        @Bean
        Step invoice(ParallelSteps steps, Readers read, Writers write, TaxService tax) {
            return steps.named("invoice")
                    .read(job -> read.table("orders", Order.class).where("due = :day", "day", job.getLocalDate("day")))
                    .call(order -> new Invoice(order.id(), order.due(), tax.gross(order.amount())))
                    .exportTo(job -> write.table("invoices", Invoice.class)
                            .replace()
                            .where("due = :day", "day", job.getLocalDate("day")))
                    .build();
        }

        interface TaxService {
            BigDecimal gross(BigDecimal net);
        }

        @Bean
        TaxService taxService() {
            return net -> net.multiply(new BigDecimal("1.2"));
        }

        @Bean
        Job billing(JobRepository repository, Step invoice) {
            return new JobBuilder("billing", repository).start(invoice).build();
        }

        @Bean
        @ConditionalOnProperty("day")
        ApplicationRunner launch(JobOperator operator, Job billing, @Value("${day}") String day) {
            return arguments -> operator.start(
                    billing, new JobParametersBuilder().addString("day", day).toJobParameters());
        }
    }
}
