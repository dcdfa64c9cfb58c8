package io.clusterboost.jobs.internal.find;

import io.clusterboost.jdbc.SetupException;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/** Tries the rights that a job needs to Spring Batch's tables, so that their lack shows at start-up and not at night. */
record BatchRights(BatchTables tables) {

    private static final List<String> INSERTED = List.of("#JOB_INSTANCE", "#JOB_EXECUTION_PARAMS");
    private static final List<String> UPDATED = List.of("#JOB_EXECUTION", "#STEP_EXECUTION");

    void require() {
        List<String> missing;
        try {
            missing = missing();
        } catch (DataAccessException failure) {
            // Whoever uses the tables reports that they are missing or out of reach.
            LogFactory.getLog(getClass()).debug("Cannot try the rights to Spring Batch's tables", failure);
            return;
        }
        if (!missing.isEmpty()) {
            throw new SetupException(
                    "The database user cannot run jobs, since it may not %s."
                            .formatted(tables.prefixed(String.join(", or ", missing))),
                    "Grant this user select, insert, update and delete on Spring Batch's tables, and the use of its"
                            + " sequences. The manual's page \"Database rights\" has the statements.");
        }
    }

    private List<String> missing() {
        List<String> missing = new ArrayList<>();
        for (String table : INSERTED) {
            if (!mayInsert(table)) {
                missing.add("read and write " + table);
            }
        }
        for (String table : UPDATED) {
            for (String each : List.of(table, table + "_CONTEXT")) {
                if (!mayInsert(each) || !mayUpdate(each, each.equals(table) ? "VERSION" : "SHORT_CONTEXT")) {
                    missing.add("read and write " + each);
                }
            }
        }
        Sql sql = tables.sql();
        for (String sequence : List.of("#JOB_INSTANCE_SEQ", "#JOB_EXECUTION_SEQ", "#STEP_EXECUTION_SEQ")) {
            if (!sql.dialect().sequences().mayDrawFrom(sql, tables.prefixed(sequence))) {
                missing.add("use the sequence " + sequence);
            }
        }
        return missing;
    }

    private boolean mayInsert(String table) {
        return isAllowed("insert into %1$s select * from %1$s where 1 = 0".formatted(table));
    }

    private boolean mayUpdate(String table, String column) {
        return isAllowed("update %1$s set %2$s = %2$s where 1 = 0".formatted(table, column));
    }

    private boolean isAllowed(String statement) {
        return tables.sql().isAllowed(tables.prefixed(statement));
    }
}
