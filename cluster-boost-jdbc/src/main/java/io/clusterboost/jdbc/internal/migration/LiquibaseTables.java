package io.clusterboost.jdbc.internal.migration;

import liquibase.Scope;
import liquibase.change.custom.CustomTaskChange;
import liquibase.change.custom.CustomTaskRollback;
import liquibase.database.Database;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.ValidationErrors;
import liquibase.executor.ExecutorService;
import liquibase.resource.ResourceAccessor;

/** The change in {@code db/clusterboost/changelog.yaml}. */
public final class LiquibaseTables implements CustomTaskChange, CustomTaskRollback {

    @Override
    public void execute(Database database) {
        // Liquibase also calls a custom change when it is only to print its SQL.
        if (Scope.getCurrentScope()
                .getSingleton(ExecutorService.class)
                .getExecutor("jdbc", database)
                .updatesDatabase()) {
            AllModules.migrate(((JdbcConnection) database.getConnection()).getUnderlyingConnection());
        }
    }

    /** An earlier release works with the later tables, so there is nothing to undo. */
    @Override
    public void rollback(Database database) {}

    @Override
    public String getConfirmationMessage() {
        return "The tables of Cluster Boost are up to date";
    }

    @Override
    public void setUp() {}

    @Override
    public void setFileOpener(ResourceAccessor resources) {}

    @Override
    public ValidationErrors validate(Database database) {
        return new ValidationErrors();
    }
}
