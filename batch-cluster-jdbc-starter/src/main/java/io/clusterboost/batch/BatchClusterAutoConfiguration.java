package io.clusterboost.batch;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/**
 * Spreads parallel steps over the cluster, and finishes the jobs of nodes that are lost. Each internal package wires
 * itself on condition of this class.
 */
@AutoConfiguration
@ConditionalOnBooleanProperty(
        name = {"batch.cluster.enabled", "batch.steps.enabled", "cluster.enabled"},
        matchIfMissing = true)
@EnableConfigurationProperties(ClusterBatchProperties.class)
public final class BatchClusterAutoConfiguration {}
