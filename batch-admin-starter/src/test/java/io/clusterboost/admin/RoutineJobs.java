package io.clusterboost.admin;

import io.clusterboost.jobs.Routine;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.SimpleJob;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.context.annotation.Bean;
import org.springframework.util.Assert;

/** A routine whose job {@code fees} fails on the thirteenth of a month, the first time that each instance runs. */
public class RoutineJobs {

    @Bean
    Routine night(Job fees, Job rates, Job statements) {
        return Routine.named("night")
                .daily("02:00", ZoneOffset.UTC)
                .run(fees, rates)
                .then(statements)
                .build();
    }

    @Bean
    Job fees(JobRepository repository) {
        Set<Long> tried = ConcurrentHashMap.newKeySet();
        return job("fees", repository, (contribution, chunk) -> {
            JobExecution execution = contribution.getStepExecution().getJobExecution();
            boolean unlucky = execution.getJobParameters().getLocalDate("day").getDayOfMonth() == 13;
            Assert.state(!unlucky || !tried.add(execution.getJobInstance().getId()), "unlucky");
            return RepeatStatus.FINISHED;
        });
    }

    @Bean
    Job rates(JobRepository repository) {
        return job("rates", repository, (contribution, chunk) -> RepeatStatus.FINISHED);
    }

    @Bean
    Job statements(JobRepository repository) {
        return job("statements", repository, (contribution, chunk) -> RepeatStatus.FINISHED);
    }

    /** In no routine. */
    @Bean
    Job billing(JobRepository repository) {
        SimpleJob job = (SimpleJob) job("billing", repository, (contribution, chunk) -> RepeatStatus.FINISHED);
        job.setJobParametersValidator(new DefaultJobParametersValidator(new String[] {"day"}, new String[] {"region"}));
        return job;
    }

    static Job job(String name, JobRepository repository, Tasklet work) {
        return new JobBuilder(name, repository)
                .start(new StepBuilder("work", repository).tasklet(work).build())
                .build();
    }
}
