package io.clusterboost.admin.internal.api;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.jobs.internal.find.BatchTables;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Adds the indexes that Spring Batch's schema lacks, without which every list reads whole tables. */
record BatchIndexes(Sql sql, String prefix) {

    private static final Log log = LogFactory.getLog(BatchIndexes.class);

    /** @param narrow whether its small size is the point, so that one with further columns does not serve */
    private record Index(String name, String table, String columns, boolean narrow) {

        Index(String name, String table, String columns) {
            this(name, table, columns, false);
        }

        boolean isServedBy(String found) {
            return found.equals(columns) || (!narrow && found.startsWith(columns + ","));
        }
    }

    private static final List<Index> ALL = List.of(
            new Index("INSTANCE_NAME", "JOB_INSTANCE", "JOB_NAME, JOB_INSTANCE_ID"),
            new Index("EXECUTION_INSTANCE", "JOB_EXECUTION", "JOB_INSTANCE_ID, JOB_EXECUTION_ID"),
            new Index("EXECUTION_STATUS", "JOB_EXECUTION", "STATUS, JOB_EXECUTION_ID"),
            new Index("PARAMS_EXECUTION", "JOB_EXECUTION_PARAMS", "JOB_EXECUTION_ID"),
            new Index("STEP_EXECUTION", "STEP_EXECUTION", "JOB_EXECUTION_ID"));

    /** PostgreSQL stores an equal key once, which makes counting each job's instances a third quicker. */
    private static final Index FOR_COUNTS = new Index("INSTANCE_COUNT", "JOB_INSTANCE", "JOB_NAME", true);

    BatchIndexes(BatchTables tables) {
        this(tables.sql(), tables.prefix());
    }

    void ensure() {
        ALL.forEach(this::ensure);
        if (sql.dialect().reads().foldsRepeatedKeys()) {
            ensure(FOR_COUNTS);
        }
    }

    /** Only speed depends on an index, so one that cannot be created is a warning. */
    private void ensure(Index index) {
        String table = prefix + index.table();
        String name = "CB_" + (prefix + index.name()).replaceFirst(".*\\.", "");
        String statement = "create index %s on %s (%s)".formatted(name, table, index.columns());
        try {
            if (!exists(table, index)) {
                create(statement);
            }
        } catch (DataAccessException refusal) {
            if (!exists(table, index)) {
                log.warn("Lists of executions will be slow on a long history until this is run: %s; (%s)"
                        .formatted(statement, refusal.getMostSpecificCause().getMessage()));
            }
        }
    }

    private void create(String statement) {
        new TransactionTemplate(new JdbcTransactionManager(sql.dataSource())).executeWithoutResult(status -> {
            // While the statement waits for a long transaction, the jobs of all nodes wait behind it.
            sql.dialect().sessions().withLockTimeout(sql, Duration.ofSeconds(2), () -> sql.update(statement));
        });
    }

    /** Under any name, since an administrator or a foreign key may have brought one. */
    private boolean exists(String table, Index index) {
        try {
            return Table.named(sql.dataSource(), table, InvalidDataAccessResourceUsageException::new)
                    .indexes(sql.dataSource())
                    .stream()
                    .anyMatch(columns ->
                            index.isServedBy(String.join(", ", columns).toUpperCase(Locale.ROOT)));
        } catch (InvalidDataAccessResourceUsageException notInCatalog) {
            // The name may be a synonym, or have three parts.
            return false;
        }
    }
}
