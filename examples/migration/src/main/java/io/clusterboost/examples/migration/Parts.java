package io.clusterboost.examples.migration;

import jakarta.persistence.EntityManagerFactory;
import java.time.Duration;
import java.time.LocalDate;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.listener.SkipListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.database.JpaItemWriter;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.jdbc.core.JdbcTemplate;

/** What the move leaves as it is. */
@Configuration(proxyBeanMethods = false)
class Parts {

    @Bean
    @StepScope
    ItemProcessor<Subscription, Renewal> renewer(Rates rates, @Value("#{jobParameters['day']}") LocalDate day) {
        return subscription -> {
            Renewal renewal = new Renewal();
            renewal.subscriptionId = subscription.id;
            renewal.due = day;
            renewal.amount = rates.inEuros(subscription);
            return renewal;
        };
    }

    @Bean
    JpaItemWriter<Renewal> renewals(EntityManagerFactory factory) {
        return new JpaItemWriter<>(factory);
    }

    @Bean
    SkipListener<Subscription, Renewal> complaints(JdbcTemplate jdbc) {
        return new SkipListener<>() {
            @Override
            public void onSkipInProcess(Subscription subscription, Throwable failure) {
                jdbc.update("insert into complaint values (?, ?)", subscription.id, failure.getMessage());
            }
        };
    }

    @Bean
    StepExecutionListener summary() {
        return new StepExecutionListener() {
            @Override
            public ExitStatus afterStep(StepExecution step) {
                LogFactory.getLog(Parts.class)
                        .info("Renewed " + step.getWriteCount() + ", skipped " + step.getSkipCount());
                return step.getExitStatus();
            }
        };
    }

    @Bean
    RetryPolicy patience() {
        return RetryPolicy.builder()
                .includes(Rates.Unavailable.class)
                .maxRetries(3)
                .delay(Duration.ofMillis(10))
                .build();
    }

    @Bean
    Job renewalJob(JobRepository repository, Step renew) {
        return new JobBuilder("renewals", repository)
                .validator(new DefaultJobParametersValidator(new String[] {"day"}, new String[0]))
                .start(renew)
                .build();
    }
}
