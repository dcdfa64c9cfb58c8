package io.clusterboost.audit;

import io.clusterboost.audit.internal.records.AuditIndex;
import io.clusterboost.audit.internal.records.AuditProperties;
import io.clusterboost.audit.internal.records.AuditReader;
import io.clusterboost.audit.internal.records.AuditRecorder;
import io.clusterboost.audit.internal.records.AuditWriter;
import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterAutoConfiguration;
import io.clusterboost.ignite.IgniteHolder;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Audits every task of the cluster. */
@AutoConfiguration(after = ClusterAutoConfiguration.class)
@ConditionalOnBean(Cluster.class)
@ConditionalOnBooleanProperty(name = "cluster.audit.enabled", matchIfMissing = true)
@EnableConfigurationProperties(AuditProperties.class)
public final class ClusterAuditAutoConfiguration {

    ClusterAuditAutoConfiguration() {}

    @Bean
    AuditItemRepository clusterAuditItems(AuditProperties properties) {
        return new AuditItemRepository(properties.retention());
    }

    @Bean
    AuditItemAccessor clusterAuditItemAccessor(AuditItemRepository repository) {
        return new AuditItemAccessor(repository);
    }

    @Bean
    AuditIndex clusterAuditIndex(IgniteHolder holder, AuditItemRepository repository) {
        return new AuditIndex(holder, repository.configuration(), IndexChange::new);
    }

    @Bean
    AuditTrimmer clusterAuditTrimmer(
            Cluster cluster, AuditItemRepository repository, AuditIndex index, AuditProperties properties) {
        return new AuditTrimmer(cluster, repository, index, properties.maxRecords());
    }

    @Bean(initMethod = "start")
    AuditWriter clusterAuditWriter(AuditItemRepository repository, AuditIndex index, AuditTrimmer trimmer) {
        return new AuditWriter(repository, index, trimmer::noteWritten);
    }

    @Bean
    AuditRecorder clusterAuditRecorder(AuditWriter writer) {
        return new AuditRecorder(writer);
    }

    @Bean
    AuditFlush clusterAuditFlush(AuditRecorder recorder, AuditWriter writer) {
        return new AuditFlush(recorder, writer);
    }

    @Bean
    @ConditionalOnMissingBean
    AuditService auditService(Cluster cluster, AuditIndex index, AuditItemAccessor records) {
        return new AuditReader(cluster, index, records, AuditFlush.class);
    }
}
