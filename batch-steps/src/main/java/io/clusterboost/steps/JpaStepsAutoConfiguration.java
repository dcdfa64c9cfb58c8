package io.clusterboost.steps;

import io.clusterboost.steps.internal.jpa.JpaPersistence;
import io.clusterboost.steps.internal.output.Persistence;
import jakarta.persistence.EntityManagerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;

/** Provides {@link Entities}, and lets parallel steps join JPA's transactions. */
@AutoConfiguration
@ConditionalOnBooleanProperty(name = "batch.steps.enabled", matchIfMissing = true)
@ConditionalOnClass({EntityManagerFactory.class, JpaTransactionManager.class})
public final class JpaStepsAutoConfiguration {

    @Bean
    Persistence batchPersistence(ObjectProvider<PlatformTransactionManager> managers) {
        return new JpaPersistence(managers);
    }

    @Bean
    Entities batchEntities(ObjectProvider<EntityManagerFactory> factory) {
        return new Entities(factory::getObject);
    }
}
