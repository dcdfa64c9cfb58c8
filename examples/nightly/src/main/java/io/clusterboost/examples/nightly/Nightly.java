package io.clusterboost.examples.nightly;

import io.clusterboost.jobs.Routine;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Three ordinary jobs, and the routine that runs them. Each upserts, so that a date can be run again. */
@SpringBootApplication(proxyBeanMethods = false)
public class Nightly {

    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final BigDecimal DAILY_FEE = new BigDecimal("0.0001");

    record Account(int id, BigDecimal balance) {}

    record Currency(String code, BigDecimal euros) {}

    record Fee(LocalDate businessDate, int account, BigDecimal amount) {}

    record Rate(LocalDate businessDate, String currency, BigDecimal euros) {}

    record Statement(LocalDate businessDate, int account, BigDecimal euros) {}

    public static void main(String[] args) {
        SpringApplication.run(Nightly.class, args);
    }

    @Bean
    Routine night(Job fees, Job rates, Job statements) {
        return Routine.named("night")
                .daily("02:00", BERLIN)
                .run(fees, rates)
                .then(statements)
                .dueBy("06:00")
                .build();
    }

    @Bean
    Job fees(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        Step charge = steps.named("charge")
                .read(read.table("account", Account.class))
                .processWith(job -> account -> new Fee(
                        job.getLocalDate("day"), account.id(), account.balance().multiply(DAILY_FEE)))
                .write(write.table("fee", Fee.class).upsert())
                .build();
        return job("fees", repository, charge);
    }

    @Bean
    Job rates(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        Step fix = steps.named("fix")
                .read(read.table("currency", Currency.class))
                .processWith(job -> currency -> new Rate(job.getLocalDate("day"), currency.code(), currency.euros()))
                .write(write.table("rate", Rate.class).upsert())
                .build();
        return job("rates", repository, fix);
    }

    @Bean
    Job statements(JobRepository repository, ParallelSteps steps, Readers read, Writers write) {
        Step draw = steps.named("draw")
                .read(job -> read.query("""
                        select f.business_date, f.account, round((a.balance - f.amount) * r.euros, 2) as euros
                        from fee f
                        join account a on a.id = f.account
                        join rate r on r.currency = a.currency and r.business_date = f.business_date
                        where f.business_date = :day""", Statement.class)
                        .param("day", job.getLocalDate("day"))
                        .key("account"))
                .write(write.table("statement", Statement.class).upsert())
                .build();
        return job("statements", repository, draw);
    }

    private static Job job(String name, JobRepository repository, Step step) {
        return new JobBuilder(name, repository).start(step).build();
    }
}
