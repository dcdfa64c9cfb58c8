package io.clusterboost.examples.recipes;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.util.Locale;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Corrects a live table in place: first in SQL alone, and then row by row in Java. */
@Configuration(value = "fixRecipe", proxyBeanMethods = false)
class Fix {

    record Address(long id, String email, int version) {}

    @Bean
    Step addPoints(ParallelSteps steps, Readers read) {
        return steps.named("addPoints")
                .execute(job -> read.table("customer")
                        .param("bonus", job.getLong("bonus"))
                        .perRange("update customer set points = points + :bonus where id > :from and id <= :to"))
                .build();
    }

    @Bean
    Step tidyEmails(ParallelSteps steps, Readers read, Writers write) {
        return steps.named("tidyEmails")
                .read(read.table("customer", Address.class).where("email <> lower(email)"))
                .process(Fix::tidied)
                .write(write.table("customer", Address.class).update("email").version("version"))
                .build();
    }

    static Address tidied(Address address) {
        return new Address(address.id(), address.email().toLowerCase(Locale.ROOT), address.version());
    }

    @Bean
    Job fix(JobRepository repository, Step addPoints, Step tidyEmails) {
        return new JobBuilder("fix", repository)
                .validator(new DefaultJobParametersValidator(new String[] {"bonus"}, new String[0]))
                .start(addPoints)
                .next(tidyEmails)
                .build();
    }
}
