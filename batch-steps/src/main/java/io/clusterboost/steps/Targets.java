package io.clusterboost.steps;

import io.clusterboost.jdbc.Sql;
import io.clusterboost.writers.DatabaseWriter;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Decides where a step's checkpoints go, and remembers those databases for the clean-up. Thread-safe. */
final class Targets {

    private final Supplier<DataSource> mainDataSource;
    private final Set<DataSource> used = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    Targets(Supplier<DataSource> mainDataSource) {
        this.mainDataSource = mainDataSource;
    }

    Target of(String stepName, ItemWriter<?> writer, @Nullable PlatformTransactionManager named) {
        DataSource dataSource = dataSourceOf(writer, named);
        PlatformTransactionManager manager = named != null ? named : new JdbcTransactionManager(dataSource);
        TransactionTemplate transactions = new TransactionTemplate(manager);
        if (named != null
                && !Boolean.TRUE.equals(
                        transactions.execute(status -> TransactionSynchronizationManager.hasResource(dataSource)))) {
            throw new IllegalStateException(("Step '%s' names a transaction manager that does not cover the data source"
                            + " of its checkpoints, so rows could be written twice. Name the one for the database"
                            + " that the step writes to.")
                    .formatted(stepName));
        }
        StepTables.SCHEMA.ensure(dataSource);
        used.add(dataSource);
        boolean fenced = named != null || writer instanceof DatabaseWriter<?>;
        return new Target(
                new Sql(dataSource),
                transactions,
                fenced,
                fenced && manager instanceof DataSourceTransactionManager ? manager : null);
    }

    List<DataSource> used() {
        synchronized (used) {
            return List.copyOf(used);
        }
    }

    private DataSource dataSourceOf(ItemWriter<?> writer, @Nullable PlatformTransactionManager named) {
        DataSource chosen = null;
        if (writer instanceof DatabaseWriter<?> ours) {
            chosen = ours.dataSource();
        } else if (named instanceof DataSourceTransactionManager jdbc) {
            chosen = jdbc.getDataSource();
        }
        chosen = chosen != null ? chosen : mainDataSource.get();
        // A transaction is bound to the data source behind this proxy.
        return chosen instanceof TransactionAwareDataSourceProxy proxy && proxy.getTargetDataSource() != null
                ? proxy.getTargetDataSource()
                : chosen;
    }
}
