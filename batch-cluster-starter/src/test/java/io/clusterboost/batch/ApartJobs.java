package io.clusterboost.batch;

import io.clusterboost.batch.Jobs.Counting;
import io.clusterboost.batch.Jobs.Item;
import javax.sql.DataSource;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Stock chunk steps whose transactions are not the job repository's. Each writes 30 rows, ten at a time. */
@Configuration(proxyBeanMethods = false)
class ApartJobs {

    static final int ROWS = 30;

    private final JobRepository repository;
    private final Script script;
    private final DataSource target;

    ApartJobs(
            JobRepository repository,
            Script script,
            @Value("${spring.datasource.url}") String url,
            @Value("${spring.datasource.username}") String user,
            @Value("${spring.datasource.password}") String password) {
        this.repository = repository;
        this.script = script;
        this.target = new DriverManagerDataSource(url, user, password);
    }

    @Bean
    Job apart() {
        return job("apart", chunks(this::write));
    }

    /** Its query binds a connection of the repository's to the chunk, without making it part of the transaction. */
    @Bean
    Job apartWithLookup(JdbcTemplate own) {
        return job("apartWithLookup", chunks(chunk -> {
            own.execute("select 1");
            write(chunk);
        }));
    }

    @Bean
    @SuppressWarnings("removal")
    Job apartInTheOlderStyle() {
        return job(
                "apartInTheOlderStyle",
                new StepBuilder("chunks", repository)
                        .<Item, Item>chunk(10, new JdbcTransactionManager(target))
                        .reader(new Counting(1, ROWS))
                        .writer(this::write)
                        .build());
    }

    private Step chunks(ItemWriter<Item> writer) {
        return new StepBuilder("chunks", repository)
                .<Item, Item>chunk(10)
                .transactionManager(new JdbcTransactionManager(target))
                .reader(new Counting(1, ROWS))
                .writer(writer)
                .build();
    }

    /** The script hears of the chunk's first row at the last moment before the commit. */
    private void write(Chunk<? extends Item> chunk) {
        String table = (String)
                StepSynchronizationManager.getContext().getJobParameters().get("table");
        long first = chunk.getItems().get(0).id();
        new JdbcTemplate(target)
                .update("insert into " + table + " (id) select generate_series(?, ?)", first, first + chunk.size() - 1);
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                try {
                    script.row("", first);
                } catch (Exception failure) {
                    throw new IllegalStateException(failure);
                }
            }
        });
    }

    private Job job(String name, Step step) {
        return new JobBuilder(name, repository).start(step).build();
    }
}
