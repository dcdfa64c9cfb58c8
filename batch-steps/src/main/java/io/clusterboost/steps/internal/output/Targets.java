package io.clusterboost.steps.internal.output;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.jdbc.internal.connections.ThreadRouting;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.statements.Rollbacks;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.internal.partition.StepTables;
import io.clusterboost.steps.internal.stock.Scopes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Decides where a step's checkpoints go, and remembers those databases for the clean-up. Thread-safe. */
public final class Targets {

    private final Supplier<DataSource> mainDataSource;
    private final Persistence persistence;
    private final KnownSinks sinks = new KnownSinks();
    private final Consumer<DataSource> poolCheck;
    private final Set<DataSource> used = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    /** By address, since one data source may lead to a database for each tenant. */
    private final Map<String, DataSource> usedInContexts = new ConcurrentHashMap<>();

    public Targets(Supplier<DataSource> mainDataSource, Persistence persistence, Consumer<DataSource> poolCheck) {
        this.poolCheck = poolCheck;
        this.mainDataSource = mainDataSource;
        this.persistence = persistence;
    }

    public Target of(String stepName, Source<?> source, Output<?> output, @Nullable PlatformTransactionManager named) {
        Object writer = Scopes.targetOf(output.part());
        DataSource dataSource = dataSourceOf(source, output, named);
        poolCheck.accept(dataSource);
        // A processor that calls a repository could not join a plain JDBC transaction.
        Optional<PlatformTransactionManager> users =
                Optional.ofNullable(named).or(() -> persistence.managerOf(dataSource));
        PlatformTransactionManager manager = users.orElseGet(() -> new JdbcTransactionManager(dataSource));
        if (named != null && !covers(manager, dataSource)) {
            throw new IllegalStateException(("Step '%s' names a transaction manager that does not cover the data source"
                            + " of its checkpoints, so rows could be written twice. Name the one for the database"
                            + " that the step writes to.")
                    .formatted(stepName));
        }
        Optional<Persistence.Unit> written = persistence.unitOf(writer);
        Optional<Persistence.Unit> read = persistence.unitOf(changedBy(source));
        if (!Stream.concat(written.stream(), read.stream()).allMatch(unit -> covers(manager, unit.factory()))) {
            throw new IllegalStateException(
                    ("The transaction manager of step '%s' does not cover its entities, so their"
                                    + " changes would not commit with the checkpoint."
                                    + " Name their JpaTransactionManager, or make the source"
                                    + " readOnly() if the step changes none.")
                            .formatted(stepName));
        }
        ThreadRouting.refuse(dataSource, "Step '" + stepName + "'", "write.using(dataSource)", "");
        TenantCheck tenants = new TenantCheck(stepName, persistence);
        List<Object> tenant = List.of(
                tenants.ofEntities(
                        Stream.concat(source.traits().entityManagerFactory().stream(), Stream.of(writer, manager))
                                .toArray()),
                users.isPresent() ? tenants.ofTransactions(manager, dataSource, source) : Map.of());
        output.requireRollback();
        StepTables.SCHEMA.ensure(dataSource);
        Rollbacks.requireOfTable(dataSource, "cb_partition");
        ThreadContext context = ThreadContext.current();
        if (context.exists()) {
            usedInContexts.putIfAbsent(ThreadRouting.address(dataSource), context.bind(dataSource));
        } else {
            used.add(dataSource);
        }

        return new Target(
                new Sql(dataSource),
                manager,
                named != null || output.isTransactional() || written.isPresent(),
                persistence,
                tenant);
    }

    public KnownSinks sinks() {
        return sinks;
    }

    public List<DataSource> used() {
        synchronized (used) {
            return Stream.concat(used.stream(), usedInContexts.values().stream())
                    .toList();
        }
    }

    public DataSource dataSourceOf(Source<?> source, Output<?> output, @Nullable PlatformTransactionManager named) {
        DataSource chosen = output.dataSource()
                .or(() -> named instanceof DataSourceTransactionManager jdbc
                        ? Optional.ofNullable(jdbc.getDataSource())
                        : Stream.of(named, Scopes.targetOf(output.part()), changedBy(source))
                                .flatMap(part -> persistence.unitOf(part).stream())
                                .findFirst()
                                .map(Persistence.Unit::dataSource))
                .orElseGet(mainDataSource);
        // A transaction is bound to the data source behind this proxy.
        return chosen instanceof TransactionAwareDataSourceProxy proxy && proxy.getTargetDataSource() != null
                ? proxy.getTargetDataSource()
                : chosen;
    }

    /** The factory of the entities that the step may change as it reads them. */
    private static @Nullable Object changedBy(Source<?> source) {
        return source.traits().changesEntities()
                ? source.traits().entityManagerFactory().orElseThrow()
                : null;
    }

    private static boolean covers(PlatformTransactionManager manager, Object resource) {
        return Boolean.TRUE.equals(new TransactionTemplate(manager)
                .execute(status -> TransactionSynchronizationManager.hasResource(resource)));
    }
}
