package io.clusterboost.batch;

import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

/** Jobs whose shape decides whether they may go on by themselves. */
@Configuration(proxyBeanMethods = false)
class ShapedJobs {

    private final JobRepository repository;

    ShapedJobs(JobRepository repository) {
        this.repository = repository;
    }

    @Bean
    Step oneShot(Script script, @Value("${cluster.node-name}") String node) {
        return new StepBuilder("oneShot", repository)
                .tasklet((contribution, chunk) -> {
                    script.row(node, 0);
                    return RepeatStatus.FINISHED;
                })
                .build();
    }

    @Bean
    Job lastStep(Step oneShot) {
        return new JobBuilder("lastStep", repository).start(oneShot).build();
    }

    @Bean
    Job moreSteps(Step oneShot, Step prepare) {
        return new JobBuilder("moreSteps", repository)
                .start(oneShot)
                .next(prepare)
                .build();
    }

    @Bean
    Job gated(Step oneShot, Step prepare) {
        return new JobBuilder("gated", repository)
                .start(oneShot)
                .on("*")
                .stopAndRestart(prepare)
                .end()
                .build();
    }

    @Bean
    Job skewed(Step oneShot, Step load) {
        return new JobBuilder("skewed", repository).start(oneShot).next(load).build();
    }

    @Bean
    Job parent(Job copy, @Lazy JobOperator operator) {
        return new JobBuilder("parent", repository)
                .start(new StepBuilder("child", repository)
                        .job(copy)
                        .operator(operator)
                        .build())
                .build();
    }
}
