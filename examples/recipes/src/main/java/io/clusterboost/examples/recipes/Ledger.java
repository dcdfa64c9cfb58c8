package io.clusterboost.examples.recipes;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Turns each account's entries into a statement with a running balance. */
@Configuration(value = "ledgerRecipe", proxyBeanMethods = false)
class Ledger {

    record Entry(long id, long account, LocalDate booked, BigDecimal amount) {}

    record Head(long account, BigDecimal closing) {}

    record Line(long account, long entryId, BigDecimal amount, BigDecimal balance) {}

    record Statement(Head head, List<Line> lines) {}

    @Bean
    Step statements(ParallelSteps steps, Readers read, Writers write) {
        return steps.named("statements")
                .read(read.table("entry", Entry.class).key("booked", "id").groupBy("account"))
                .process(Ledger::statementOf)
                .write(write.several(Statement.class)
                        .one(Statement::head, write.table("statement", Head.class))
                        .many(Statement::lines, write.table("statement_line", Line.class)))
                .build();
    }

    static Statement statementOf(List<Entry> entries) {
        List<Line> lines = new ArrayList<>();
        BigDecimal balance = BigDecimal.ZERO;
        for (Entry entry : entries) {
            balance = balance.add(entry.amount());
            lines.add(new Line(entry.account(), entry.id(), entry.amount(), balance));
        }
        return new Statement(new Head(entries.get(0).account(), balance), lines);
    }

    @Bean
    Job ledger(JobRepository repository, Step statements) {
        return new JobBuilder("ledger", repository).start(statements).build();
    }
}
