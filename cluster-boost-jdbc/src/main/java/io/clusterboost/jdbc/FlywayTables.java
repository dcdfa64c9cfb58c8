package io.clusterboost.jdbc;

import io.clusterboost.jdbc.internal.migration.AllModules;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;

/**
 * Has Flyway create and upgrade the tables of every module on the class path, after the application's own migrations.
 * Spring Boot's Flyway gets it through the location {@code classpath:db/clusterboost}. Give it to any other as a callback.
 *
 * <p>It is a callback, and no migration, to stay out of Flyway's history: a node of an earlier release would refuse to
 * start on an entry that it does not know.
 */
public class FlywayTables implements Callback {

    @Override
    public boolean supports(Event event, Context context) {
        return event == Event.AFTER_MIGRATE;
    }

    @Override
    public boolean canHandleInTransaction(Event event, Context context) {
        return false;
    }

    @Override
    public void handle(Event event, Context context) {
        AllModules.migrate(context.getConnection());
    }

    /** Flyway sorts callbacks by name. This one comes first, so that the application's own can grant the tables. */
    @Override
    public String getCallbackName() {
        return "";
    }
}
