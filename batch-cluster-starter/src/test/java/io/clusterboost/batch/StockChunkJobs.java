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

/** Stock chunk steps that write 30 rows, ten at a time, in the job repository's transactions or apart from them. */
@Configuration(proxyBeanMethods = false)
class StockChunkJobs {

    static final int ROWS = 30;

    private final JobRepository repository;
    private final Script script;
    private final DataSource target;

    StockChunkJobs(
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
    Job together(DataSource own) {
        return job("together", chunks(own, chunk -> write(own, chunk)));
    }

    @Bean
    Job apart() {
        return job("apart", chunks(target, chunk -> write(target, chunk)));
    }

    /** Its query binds a connection of the repository's to the chunk, without making it part of the transaction. */
    @Bean
    Job apartWithLookup(JdbcTemplate own) {
        return job("apartWithLookup", chunks(target, chunk -> {
            own.execute("select 1");
            write(target, chunk);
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
                        .writer(chunk -> write(target, chunk))
                        .build());
    }

    private Step chunks(DataSource database, ItemWriter<Item> writer) {
        return new StepBuilder("chunks", repository)
                .<Item, Item>chunk(10)
                .transactionManager(new JdbcTransactionManager(database))
                .reader(new Counting(1, ROWS))
                .writer(writer)
                .build();
    }

    /** The script hears of the chunk's first row just before the commit, and of its negative just after. */
    private void write(DataSource database, Chunk<? extends Item> chunk) {
        String table = (String)
                StepSynchronizationManager.getContext().getJobParameters().get("table");
        long first = chunk.getItems().get(0).id();
        new JdbcTemplate(database)
                .update("insert into " + table + " (id) select generate_series(?, ?)", first, first + chunk.size() - 1);
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void beforeCommit(boolean readOnly) {
                tell(first);
            }

            @Override
            public void afterCommit() {
                tell(-first);
            }
        });
    }

    private void tell(long id) {
        try {
            script.row("", id);
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }

    private Job job(String name, Step step) {
        return new JobBuilder(name, repository).start(step).build();
    }
}
