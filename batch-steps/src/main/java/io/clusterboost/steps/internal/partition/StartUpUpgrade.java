package io.clusterboost.steps.internal.partition;

import io.clusterboost.jdbc.SetupException;
import javax.sql.DataSource;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Upgrades the steps' tables in the main database, after the application's own migrations. A user who may not do that
 * thus learns it at the deploy, and not when a job falls due. Any other database is upgraded by its first step.
 */
public record StartUpUpgrade(ObjectProvider<DataSource> mainDataSource) implements SmartInitializingSingleton {

    @Override
    public void afterSingletonsInstantiated() {
        try {
            mainDataSource.ifUnique(StepTables.SCHEMA::upgradeIfInstalled);
        } catch (SetupException refusal) {
            throw refusal;
        } catch (RuntimeException unreachable) {
            // The database may be away, or be chosen by a tenant that start-up does not have.
            LogFactory.getLog(StartUpUpgrade.class).debug("The first step will look at its tables", unreachable);
        }
    }
}
