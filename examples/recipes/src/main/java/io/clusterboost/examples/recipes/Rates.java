package io.clusterboost.examples.recipes;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Makes the table of exchange rates equal to a file. */
@Configuration(value = "ratesRecipe", proxyBeanMethods = false)
class Rates {

    record Rate(String currency, BigDecimal perEuro) {}

    @Bean
    Step replaceRates(ParallelSteps steps, Readers read, Writers write) {
        return steps.named("replaceRates")
                .read(job -> read.csv(job.getString("file"), Rate.class))
                .count("dollar", rate -> rate.currency().equals("USD"))
                .export(write.table("rate", Rate.class).replace())
                .expect("the dollar has a rate", totals -> totals.count("dollar") == 1)
                .build();
    }

    @Bean
    Job rates(JobRepository repository, Step replaceRates) {
        return new JobBuilder("rates", repository)
                .validator(new DefaultJobParametersValidator(new String[] {"file"}, new String[0]))
                .start(replaceRates)
                .build();
    }
}
