package io.clusterboost.jdbc.internal.migration;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.schema.ShippedScripts;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.springframework.core.io.support.SpringFactoriesLoader;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The one migration that both tools run. It adds only what is missing, so it may run any number of times. */
public final class AllModules {

    private AllModules() {}

    /** Each statement commits by itself, since some are expected to fail and none may hold a lock for long. */
    public static void migrate(Connection connection) {
        ClassLoader loader = Objects.requireNonNull(AllModules.class.getClassLoader());
        Sql sql = new Sql(new SingleConnectionDataSource(connection, true));
        try {
            boolean autoCommit = connection.getAutoCommit();
            connection.setAutoCommit(true);
            try {
                ShippedScripts.ensureAll(sql, loader);
                SpringFactoriesLoader.loadFactories(ExtraIndexes.class, loader).forEach(indexes -> indexes.addTo(sql));
            } finally {
                connection.setAutoCommit(autoCommit);
            }
        } catch (SQLException failure) {
            throw SqlErrors.translate("Migrating the tables of Cluster Boost", null, failure);
        }
    }
}
