package io.clusterboost.steps.internal.snapshot;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.snapshot.SnapshotSite;
import io.clusterboost.readers.Source;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.dao.DataAccessException;

/**
 * Names and drops the work tables of {@code snapshot()}. A step's execution context lists each before it is created, so
 * that none is forgotten. Thread-safe.
 */
public final class WorkTables {

    private static final Log log = LogFactory.getLog(WorkTables.class);
    private static final String LISTED = "clusterboost.workTables";

    /** A frozen node may still be reading one. */
    private static final Duration DROP_WAIT = Duration.ofSeconds(5);

    /** Where those of this node's managers are, which the clean-up could not find out if their job is no bean. */
    private final Map<String, DataSource> places = new ConcurrentHashMap<>();

    WorkTables() {}

    /** Lists a new one. The caller stores the execution's context. */
    String add(StepExecution execution, DataSource dataSource) {
        String table = SnapshotSite.newName();
        execution
                .getExecutionContext()
                .putString(LISTED, execution.getExecutionContext().getString(LISTED, "") + table + "\n");
        places.put(table, ThreadContext.current().bind(dataSource));
        return table;
    }

    /** Drops an execution's tables if this node knows where they are. True if there are none afterwards. */
    public boolean dropKnown(StepExecution execution) {
        return of(execution).stream()
                .map(places::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(dataSource -> drop(of(execution), dataSource))
                .orElse(of(execution).isEmpty());
    }

    /** Drops an execution's tables in this source's database. Call within the step's context. */
    public boolean drop(StepExecution execution, Source<?> source) {
        return dropAllBut("", execution, source);
    }

    boolean dropAllBut(String kept, StepExecution execution, Source<?> source) {
        List<String> tables =
                of(execution).stream().filter(table -> !table.equals(kept)).toList();
        return tables.isEmpty()
                || source.traits()
                        .snapshots()
                        .map(traits -> drop(tables, traits.dataSource()))
                        .orElse(true);
    }

    boolean drop(List<String> tables, DataSource dataSource) {
        boolean all = true;
        for (String table : tables) {
            try {
                new Sql(dataSource).withTimeout(DROP_WAIT).update("drop table if exists " + table);
                places.remove(table);
            } catch (DataAccessException failure) {
                log.info("The work table %s stays until the next clean-up: %s".formatted(table, failure));
                all = false;
            }
        }
        return all;
    }

    /** Spares the clean-up from looking for them. */
    static void strikeOff(StepExecution execution) {
        execution.getExecutionContext().remove(LISTED);
    }

    /** The names become part of a statement. */
    private static List<String> of(StepExecution execution) {
        return execution
                .getExecutionContext()
                .getString(LISTED, "")
                .lines()
                .filter(table -> table.matches("cb_snapshot_\\p{XDigit}+"))
                .toList();
    }
}
