package io.clusterboost.examples.readers;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Readers;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Three jobs that differ only in how they read. The readers take their sizes from the {@code batch.*} properties. */
@Configuration(proxyBeanMethods = false)
class SampleJobs {

    private static final Log log = LogFactory.getLog(SampleJobs.class);

    private final JobRepository repository;
    private final JdbcSource<SampleRecord> samples;
    private final int chunkSize;

    SampleJobs(
            JobRepository repository,
            Readers read,
            @Value("${batch.chunk.size}") int chunkSize,
            @Value("${sample.max-rows:#{null}}") @Nullable Long maxRows) {
        JdbcSource<SampleRecord> all = read.table("sample_data", SampleRecord.class);
        this.repository = repository;
        this.samples = maxRows == null ? all : all.maxRows(maxRows);
        this.chunkSize = chunkSize;
    }

    @Bean
    Job pagingJob() {
        return job("paging", samples.paging());
    }

    @Bean
    Job cursorJob() {
        return job("cursor", samples.cursor());
    }

    @Bean
    Job multiThreadJob() {
        return job("multiThread", samples.multithread());
    }

    private Job job(String name, JdbcSource<SampleRecord> source) {
        Step step = new StepBuilder(name + "Step", repository)
                .<SampleRecord, SampleRecord>chunk(chunkSize)
                .reader(source.reader())
                .processor(SampleRecord::processed)
                .writer(chunk -> log.info("Wrote " + chunk.size() + " records, the first of them "
                        + chunk.getItems().get(0)))
                .build();
        return new JobBuilder(name + "Job", repository)
                .validator(SampleJobs::takesNoParameter)
                .start(step)
                .build();
    }

    /** A size that is given as a job parameter would otherwise be ignored. */
    private static void takesNoParameter(JobParameters parameters) throws InvalidJobParametersException {
        if (!parameters.isEmpty()) {
            throw new InvalidJobParametersException(
                    "The job takes no parameter, so it cannot use '%s'. Its sizes are properties."
                            .formatted(parameters.iterator().next().name()));
        }
    }
}
