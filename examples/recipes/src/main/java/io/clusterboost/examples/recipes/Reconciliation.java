package io.clusterboost.examples.recipes;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.steps.Totals;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Holds a bank's file for one day against the ledger, and writes what does not match to a file. */
@Configuration(value = "reconciliationRecipe", proxyBeanMethods = false)
class Reconciliation {

    private static final String MISMATCHES = """
            select reference, sum(bank) as bank, sum(ledger) as ledger from (
              select reference, amount as bank, null as ledger from bank_line where booked = :day
              union all
              select id, null, amount from entry where booked = :day) both_sides
            group by reference having sum(bank) is distinct from sum(ledger)""";

    record BankLine(LocalDate booked, long reference, BigDecimal amount) {}

    @Bean
    Job reconciliation(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        Step bankLines = steps.named("bankLines")
                .read(job -> read.csv(job.getString("file"), BankLine.class))
                .sum("moved", BankLine::amount)
                .exportTo(job -> write.table("bank_line", BankLine.class)
                        .replace()
                        .where("booked = :day", "day", job.getLocalDate("day")))
                .expect("the lines add up to the bank's total", Reconciliation::addsUp)
                .build();
        Step mismatches = steps.named("mismatches")
                .read(job -> read.query(MISMATCHES).param("day", job.getLocalDate("day")))
                .exportTo(job -> write.csv(job.getString("report")))
                .build();
        return new JobBuilder("reconciliation", repository)
                .validator(new DefaultJobParametersValidator(
                        new String[] {"file", "day", "total", "report"}, new String[0]))
                .start(bankLines)
                .next(mismatches)
                .build();
    }

    private static boolean addsUp(Totals totals) {
        return totals.sum("moved").compareTo(totals.job().get("total", BigDecimal.class)) == 0;
    }
}
