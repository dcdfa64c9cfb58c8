package io.clusterboost.readers;

import io.clusterboost.mapping.internal.storage.Storage;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.readers.internal.blocks.FileInputs;
import io.micrometer.observation.ObservationRegistry;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Provides {@link Readers} on the application's data source, which an application that reads only files can lack. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "batch.readers.enabled", matchIfMissing = true)
@EnableConfigurationProperties(ReaderProperties.class)
public final class ReadersAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    Readers readers(
            ObjectProvider<DataSource> dataSource,
            ReaderProperties properties,
            ObjectProvider<ObservationRegistry> observations,
            ObjectProvider<Storage> storages) {
        return new Readers(
                dataSource::getObject,
                properties,
                () -> observations.getIfUnique(() -> ObservationRegistry.NOOP),
                new FileInputs(new Storages(storages.orderedStream().toList())));
    }
}
