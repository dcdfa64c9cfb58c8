package io.clusterboost.examples.csv2db;

import io.clusterboost.readers.Check;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

/** The job {@code csv2db}, which loads a CSV file of films into the table {@code MOVIES}. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(Csv2DbProperties.class)
public class Csv2Db {

    private static final String CREATE_TABLE = """
            create table if not exists MOVIES (
              rank INTEGER NOT NULL PRIMARY KEY, tit VARCHAR(128), grs NUMERIC(12,3), opn DATE)""";

    public static void main(String[] arguments) {
        SpringApplication.run(Csv2Db.class, arguments);
    }

    @Bean
    Job csv2db(JobRepository repository, Step emptyTable, Step loadFilms, Inputs inputs, Targets targets) {
        return new JobBuilder("csv2db", repository)
                .validator(new DeclaredParameters(inputs, targets))
                .start(emptyTable)
                .next(loadFilms)
                .build();
    }

    @Bean
    Step emptyTable(JobRepository repository, Targets targets) {
        return new StepBuilder("csv2db.step1", repository)
                .tasklet((contribution, chunk) -> {
                    JobText job = JobText.of(
                            contribution.getStepExecution().getJobExecution().getJobParameters());
                    JdbcTemplate target = new JdbcTemplate(targets.named(job));
                    target.execute(CREATE_TABLE);
                    target.execute("delete from MOVIES");
                    return RepeatStatus.FINISHED;
                })
                .build();
    }

    @Bean
    Step loadFilms(ParallelSteps steps, Readers read, Writers write, Inputs inputs, Targets targets) {
        return steps.named("csv2db.step2")
                .read(job -> read.csv(inputs.named(JobText.of(job)))
                        .check("rank", Check.required())
                        .check("tit", Check.required(), Check.length(1, 100))
                        .check("grs", Check.required(), Check.range(1_000_000, 1_000_000_000))
                        .check("opn", Check.required())
                        .dateFormat("opn", "yyyy-MM-dd"))
                .writeTo(job -> write.using(targets.named(JobText.of(job))).table("MOVIES"))
                .chunkSize(10)
                .build();
    }
}
