package io.clusterboost.examples.recipes;

import io.clusterboost.steps.Entities;
import io.clusterboost.steps.ParallelSteps;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.springframework.batch.core.configuration.annotation.StepScope;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;

/** Bills each account through JPA, and records what the run came to. */
@Configuration(value = "billingRecipe", proxyBeanMethods = false)
class Billing {

    @Bean
    Step bill(
            ParallelSteps steps,
            Entities entities,
            ItemProcessor<Account, Invoice> biller,
            Invoices invoices,
            PlatformTransactionManager transactions) {
        return steps.named("bill")
                .read(entities.of(Account.class).where("e.fee > 0").fetch("charges"))
                .process(biller)
                .count("invoices")
                .sum("billed", Invoice::total)
                .write(chunk -> invoices.saveAll(chunk))
                .transactionManager(transactions)
                .build();
    }

    @Bean
    @StepScope
    ItemProcessor<Account, Invoice> biller(@Value("#{jobParameters['day']}") String day) {
        LocalDate issued = LocalDate.parse(day);
        return account -> account.bill(issued);
    }

    @Bean
    @StepScope
    Tasklet recordRun(
            JdbcTemplate jdbc,
            @Value("#{jobParameters['day']}") String day,
            @Value("#{jobExecutionContext['invoices']}") long invoices,
            @Value("#{jobExecutionContext['billed']}") BigDecimal billed) {
        return (contribution, context) -> {
            jdbc.update("delete from billing_run where issued = ?", LocalDate.parse(day));
            jdbc.update("insert into billing_run values (?, ?, ?)", LocalDate.parse(day), invoices, billed);
            return RepeatStatus.FINISHED;
        };
    }

    @Bean
    Job billing(JobRepository repository, Step bill, Tasklet recordRun) {
        return new JobBuilder("billing", repository)
                .validator(new DefaultJobParametersValidator(new String[] {"day"}, new String[0]))
                .start(bill)
                .next(new StepBuilder("recordRun", repository)
                        .tasklet(recordRun)
                        .build())
                .build();
    }
}
