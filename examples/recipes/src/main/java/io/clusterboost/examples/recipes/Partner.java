package io.clusterboost.examples.recipes;

import io.clusterboost.readers.Frame;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Loads a partner's payments, if the file's trailer proves it whole. */
@Configuration(value = "partnerRecipe", proxyBeanMethods = false)
class Partner {

    record Header(String partner, LocalDate sent) {}

    record Detail(String type, long reference, BigDecimal amount) {}

    record Trailer(long count, BigDecimal total) {}

    record Payment(String partner, LocalDate sent, long reference, BigDecimal amount) {}

    @Bean
    Step payments(ParallelSteps steps, Readers read, Writers write) {
        Frame<Header, Trailer> frame = Frame.of("H", Header.class, "T", Trailer.class)
                .count(Trailer::count)
                .sum("amount", Trailer::total);
        return steps.named("payments")
                .read(job ->
                        read.csv(job.getString("file"), Detail.class).noHeader().framed(frame))
                .process(line -> paymentOf(line.header(), line.row()))
                .write(write.table("payment", Payment.class))
                .build();
    }

    static Payment paymentOf(Header header, Detail detail) {
        return new Payment(header.partner(), header.sent(), detail.reference(), detail.amount());
    }

    @Bean
    Job partner(JobRepository repository, Step payments) {
        return new JobBuilder("partner", repository)
                .validator(new DefaultJobParametersValidator(new String[] {"file"}, new String[0]))
                .start(payments)
                .build();
    }
}
