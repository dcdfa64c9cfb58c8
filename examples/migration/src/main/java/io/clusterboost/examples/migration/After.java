package io.clusterboost.examples.migration;

import io.clusterboost.scheduler.Fire;
import io.clusterboost.steps.Entities;
import io.clusterboost.steps.ParallelSteps;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.listener.SkipListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.database.JpaItemWriter;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** The same step on all nodes, and its schedule once per cluster. */
@Configuration(proxyBeanMethods = false)
@Profile("after")
class After {

    @Bean
    Step renew(
            ParallelSteps steps,
            Entities entities,
            ItemProcessor<Subscription, Renewal> renewer,
            JpaItemWriter<Renewal> renewals,
            RetryPolicy patience,
            SkipListener<Subscription, Renewal> complaints,
            StepExecutionListener summary) {
        return steps.named("renew")
                .read(entities.of(Subscription.class).where("e.price > 1"))
                .process(renewer)
                .write(renewals)
                .retryPolicy(patience)
                .rejectOn(Rates.UnknownCurrency.class)
                .rejectLimit(10)
                .listener(complaints)
                .listener(summary)
                .build();
    }

    @Component
    @Profile("after")
    record Nightly(JobOperator operator, Job job) {

        @Scheduled(cron = "${nightly}")
        void launch() throws JobExecutionException {
            LocalDate day = LocalDate.ofInstant(Fire.current().scheduledAt(), ZoneOffset.UTC);
            operator.start(
                    job, new JobParametersBuilder().addLocalDate("day", day).toJobParameters());
        }
    }
}
