package io.clusterboost.admin.internal.api;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.migration.ExtraIndexes;
import org.springframework.jdbc.BadSqlGrammarException;

/** Lets a migration tool add the {@link BatchIndexes}. It runs before there is a job repository to ask for its prefix. */
final class MigratedBatchIndexes implements ExtraIndexes {

    private static final String DEFAULT_PREFIX = "BATCH_";

    @Override
    public void addTo(Sql database) {
        try {
            database.list("select 1 from " + DEFAULT_PREFIX + "JOB_INSTANCE where 1 = 0", row -> true);
        } catch (BadSqlGrammarException notInThisDatabase) {
            return;
        }
        new BatchIndexes(database, DEFAULT_PREFIX).ensure();
    }
}
