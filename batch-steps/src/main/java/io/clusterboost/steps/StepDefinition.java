package io.clusterboost.steps;

import org.jspecify.annotations.Nullable;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * Everything that a builder was told.
 *
 * @param chunkSize 0 if not set
 * @param partitions 0 if not set
 */
record StepDefinition(
        String name,
        Pipeline<?, ?> pipeline,
        @Nullable PlatformTransactionManager transactionManager,
        int chunkSize,
        int partitions,
        RejectPolicy rejects) {}
