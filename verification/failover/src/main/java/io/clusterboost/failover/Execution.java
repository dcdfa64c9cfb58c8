package io.clusterboost.failover;

import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/** A job execution, as the job repository has it. */
record Execution(long id, BatchStatus status, @Nullable String message) {}
