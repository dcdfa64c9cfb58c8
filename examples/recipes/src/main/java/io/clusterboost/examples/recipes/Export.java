package io.clusterboost.examples.recipes;

import io.clusterboost.examples.recipes.Ledger.Entry;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.nio.file.Path;
import java.util.List;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Writes all entries to one file, which ends with their number and their sum. */
@Configuration(value = "exportRecipe", proxyBeanMethods = false)
class Export {

    @Bean
    Step entries(ParallelSteps steps, Readers read, Writers write) {
        return steps.named("entries")
                .read(read.table("entry", Entry.class))
                .sum("amount", Entry::amount)
                .exportTo(job -> write.csv(Path.of(job.getString("file")), Entry.class)
                        .trailer(all -> List.of("T", all.rows(), all.total("amount"))))
                .build();
    }

    @Bean
    Job export(JobRepository repository, Step entries) {
        return new JobBuilder("export", repository)
                .validator(new DefaultJobParametersValidator(new String[] {"file"}, new String[0]))
                .start(entries)
                .build();
    }
}
