package io.clusterboost.steps.internal.repository;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.connections.Backoff;
import java.sql.Connection;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The job repository with its data source and transactions, for what must commit with its records. */
public record RepositoryAccess(
        JobRepository repository, DataSource dataSource, PlatformTransactionManager transactions, Duration patience) {

    /** Knows the application's data sources. */
    @FunctionalInterface
    public interface Finder {
        RepositoryAccess accessTo(JobRepository repository);
    }

    /** The data source is the one marked {@code @BatchDataSource}, else the transaction manager's, else the main one. */
    public static RepositoryAccess of(
            JobRepository repository,
            @Nullable DataSource batchDataSource,
            Supplier<DataSource> mainDataSource,
            Duration patience) {
        PlatformTransactionManager transactions = transactionsOf(repository)
                .orElseThrow(
                        () -> new SetupException(
                                "Clustered jobs need Spring Batch's JDBC job repository, which all nodes share.",
                                "Configure a data source, and use @EnableJdbcJobRepository if you use @EnableBatchProcessing."));
        DataSource dataSource = batchDataSource;
        if (dataSource == null && transactions instanceof DataSourceTransactionManager jdbc) {
            dataSource = jdbc.getDataSource();
        }
        return new RepositoryAccess(
                repository, dataSource != null ? dataSource : mainDataSource.get(), transactions, patience);
    }

    /** Whether the repository is a proxy with transactions of its own, as Spring Batch builds it. */
    public static boolean fits(JobRepository repository) {
        return transactionsOf(repository).isPresent();
    }

    private static Optional<PlatformTransactionManager> transactionsOf(JobRepository repository) {
        Advisor[] advisors = repository instanceof Advised proxy ? proxy.getAdvisors() : new Advisor[0];
        for (Advisor advisor : advisors) {
            if (advisor.getAdvice() instanceof TransactionInterceptor interceptor
                    && interceptor.getTransactionManager() instanceof PlatformTransactionManager manager) {
                return Optional.of(manager);
            }
        }
        return Optional.empty();
    }

    /** Runs work that is safe to repeat in one transaction of the repository, waiting out an outage. */
    public <T> T inTransaction(Supplier<T> work) {
        return Backoff.retry(
                isBound() ? Duration.ZERO : patience,
                () -> Objects.requireNonNull(new TransactionTemplate(transactions).execute(status -> covered(work))));
    }

    /** Whether this thread holds a connection to the repository's database, whose loss no retry here can make good. */
    public boolean isBound() {
        return TransactionSynchronizationManager.hasResource(dataSource);
    }

    /**
     * Whether a write to the repository would commit with the caller's transaction: one of JDBC's on the data source, or
     * one such as JPA's that holds its connection. A bound connection alone does not tell, as any query binds one.
     */
    public boolean sharesTransaction() {
        return isBound()
                && (isInTransactionOf(new JdbcTransactionManager(dataSource))
                        || (isInTransactionOf(transactions)
                                && Boolean.FALSE.equals(
                                        new JdbcTemplate(dataSource).execute(Connection::getAutoCommit))));
    }

    private static boolean isInTransactionOf(PlatformTransactionManager manager) {
        TransactionTemplate joining = new TransactionTemplate(manager);
        joining.setPropagationBehavior(TransactionDefinition.PROPAGATION_SUPPORTS);
        return Boolean.TRUE.equals(joining.execute(TransactionStatus::hasTransaction));
    }

    /** Adds a transaction on the data source where the repository's transaction manager is for another one. */
    public <T> T covered(Supplier<T> work) {
        return isBound()
                ? work.get()
                : Objects.requireNonNull(
                        new TransactionTemplate(new JdbcTransactionManager(dataSource)).execute(status -> work.get()));
    }
}
