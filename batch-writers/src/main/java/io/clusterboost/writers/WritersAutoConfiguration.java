package io.clusterboost.writers;

import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.mapping.internal.storage.Storages;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.context.annotation.Bean;

/** Provides {@link Writers} for the application's primary data source. */
@AutoConfiguration(afterName = "org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration")
@ConditionalOnBooleanProperty(name = "batch.writers.enabled", matchIfMissing = true)
@ConditionalOnSingleCandidate(DataSource.class)
public final class WritersAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    Writers clusterBoostWriters(DataSource dataSource, ObjectProvider<Storage> storages) {
        return new Writers(dataSource, new Storages(storages.orderedStream().toList()));
    }
}
