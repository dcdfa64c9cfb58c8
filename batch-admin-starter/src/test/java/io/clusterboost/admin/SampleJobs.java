package io.clusterboost.admin;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.builder.SimpleJobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.job.parameters.InvalidJobParametersException;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.RunIdIncrementer;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The application that the tests operate. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
public class SampleJobs {

    private static final Tasklet NOTHING = (contribution, chunk) -> RepeatStatus.FINISHED;

    private final Set<Long> released = ConcurrentHashMap.newKeySet();
    private final Set<String> closedDays = ConcurrentHashMap.newKeySet();
    private final JobRepository repository;

    SampleJobs(JobRepository repository) {
        this.repository = repository;
    }

    /** Lets an execution of {@code waiting} complete. */
    public void release(long executionId) {
        released.add(executionId);
    }

    /** Has {@code strict} refuse this day from now on. */
    void closeDay(String day) {
        closedDays.add(day);
    }

    @Bean
    Job quick() {
        return job("quick", NOTHING).build();
    }

    /** Its second step fails unless {@code ok=true}, and gives away {@code db.password} as a careless driver might. */
    @Bean
    Job failing() {
        Tasklet fail = (contribution, chunk) -> {
            JobParameters parameters =
                    contribution.getStepExecution().getJobExecution().getJobParameters();
            if (!"true".equals(parameters.getString("ok"))) {
                throw new IllegalStateException(
                        "Cannot load",
                        new IllegalArgumentException("Login refused with " + parameters.getString("db.password")));
            }
            return RepeatStatus.FINISHED;
        };
        return job("failing", NOTHING)
                .next(new StepBuilder("failing.step2", repository).tasklet(fail).build())
                .build();
    }

    /** Runs until it is stopped or released. */
    @Bean
    Job waiting() {
        return job("waiting", (contribution, chunk) -> {
                    Thread.sleep(20);
                    return RepeatStatus.continueIf(!released.contains(
                            contribution.getStepExecution().getJobExecution().getId()));
                })
                .build();
    }

    @Bean
    Job numbered() {
        return job("numbered", NOTHING).incrementer(new RunIdIncrementer()).build();
    }

    /** Needs {@code day}, and allows no other parameter. */
    @Bean
    Job strict() {
        return job("strict", NOTHING)
                .validator(new DefaultJobParametersValidator(new String[] {"day"}, new String[0]) {
                    @Override
                    public void validate(JobParameters parameters) throws InvalidJobParametersException {
                        super.validate(parameters);
                        if (parameters.parameters().size() > 1 || closedDays.contains(parameters.getString("day"))) {
                            throw new InvalidJobParametersException("Not allowed: " + parameters);
                        }
                    }
                })
                .build();
    }

    private SimpleJobBuilder job(String name, Tasklet first) {
        return new JobBuilder(name, repository)
                .start(new StepBuilder(name + ".step1", repository)
                        .tasklet(first)
                        .build());
    }
}
