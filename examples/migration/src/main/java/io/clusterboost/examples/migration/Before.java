package io.clusterboost.examples.migration;

import jakarta.persistence.EntityManagerFactory;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.sql.DataSource;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.provider.jdbctemplate.JdbcTemplateLockProvider;
import net.javacrumbs.shedlock.spring.annotation.EnableSchedulerLock;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.listener.SkipListener;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.partition.Partitioner;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.item.database.JpaItemWriter;
import org.springframework.batch.infrastructure.item.database.JpaPagingItemReader;
import org.springframework.batch.infrastructure.item.database.builder.JpaPagingItemReaderBuilder;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;

/** The step and its schedule in stock Spring Batch and ShedLock. */
@Configuration(proxyBeanMethods = false)
@Profile("before")
@EnableSchedulerLock(defaultLockAtMostFor = "6h")
class Before {

    @Bean
    Partitioner byId(JdbcTemplate jdbc) {
        return count -> {
            long last = Objects.requireNonNull(jdbc.queryForObject("select max(id) from subscription", Long.class));
            Map<String, ExecutionContext> ranges = new HashMap<>();
            for (int part = 0; part < count; part++) {
                ranges.put(
                        "part" + part,
                        new ExecutionContext(
                                Map.of("after", last * part / count, "through", last * (part + 1) / count)));
            }
            return ranges;
        };
    }

    @Bean
    @StepScope
    JpaPagingItemReader<Subscription> subscriptions(
            EntityManagerFactory factory,
            @Value("#{stepExecutionContext['after']}") long after,
            @Value("#{stepExecutionContext['through']}") long through) {
        return new JpaPagingItemReaderBuilder<Subscription>()
                .name("subscriptions")
                .entityManagerFactory(factory)
                .queryString(
                        "select e from Subscription e where e.price > 1 and e.id > :after and e.id <= :through order by e.id")
                .parameterValues(Map.of("after", after, "through", through))
                .pageSize(100)
                .build();
    }

    @Bean
    Step renew(
            JobRepository repository,
            PlatformTransactionManager transactions,
            Partitioner byId,
            JpaPagingItemReader<Subscription> subscriptions,
            ItemProcessor<Subscription, Renewal> renewer,
            JpaItemWriter<Renewal> renewals,
            RetryPolicy patience,
            SkipListener<Subscription, Renewal> complaints,
            StepExecutionListener summary) {
        Step worker = new StepBuilder("renewWorker", repository)
                .<Subscription, Renewal>chunk(100)
                .transactionManager(transactions)
                .reader(subscriptions)
                .processor(renewer)
                .writer(renewals)
                .faultTolerant()
                .retryPolicy(patience)
                .skip(Rates.UnknownCurrency.class)
                .skipLimit(10)
                .skipListener(complaints)
                .build();
        return new StepBuilder("renew", repository)
                .partitioner("renewWorker", byId)
                .step(worker)
                .gridSize(4)
                .taskExecutor(new SimpleAsyncTaskExecutor())
                .listener(summary)
                .build();
    }

    @Bean
    LockProvider locks(DataSource dataSource) {
        return new JdbcTemplateLockProvider(dataSource);
    }

    @Component
    @Profile("before")
    static class Nightly {

        private final JobOperator operator;
        private final Job job;

        Nightly(JobOperator operator, Job job) {
            this.operator = operator;
            this.job = job;
        }

        @Scheduled(cron = "${nightly}")
        @SchedulerLock(name = "renewals", lockAtLeastFor = "1m")
        public void launch() throws JobExecutionException {
            operator.start(
                    job,
                    new JobParametersBuilder()
                            .addLocalDate("day", LocalDate.now(ZoneOffset.UTC))
                            .toJobParameters());
        }
    }
}
