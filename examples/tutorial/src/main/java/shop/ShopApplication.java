package shop;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class ShopApplication {

    record Order(long id, BigDecimal amount) {}

    record Invoice(long orderId, BigDecimal total) {}

    @Bean
    Step invoice(ParallelSteps steps, Readers read, Writers write) {
        return steps.named("invoice")
                .read(job -> read.table("orders", Order.class).where("due = :day", "day", job.getLocalDate("day")))
                .process(order -> new Invoice(order.id(), order.amount().multiply(new BigDecimal("1.2"))))
                .write(write.table("invoices", Invoice.class))
                .build();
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

    public static void main(String[] arguments) {
        SpringApplication.run(ShopApplication.class, arguments);
    }
}
