package io.clusterboost.batch.internal.ownership;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@code cb_job_owner}: who may write a job instance's records.
 *
 * @param ours whether the owner is a node of this application
 * @param executionId null until the owner has created an execution
 * @param nodeId null while the instance waits for a node to resume it
 * @param nodeName of the node that created the execution
 * @param deaths how many executions in a row were lost without progress
 * @param nested whether a step of another job runs it, so that it goes on only with that job
 * @param silence how long ago the execution's manager was last heard of, once that manager is gone
 * @param age since the first of the executions that resumed each other
 */
public record Owner(
        String key,
        boolean ours,
        String jobName,
        @Nullable Long executionId,
        @Nullable String nodeId,
        String nodeName,
        String token,
        long revision,
        Intent intent,
        int deaths,
        boolean nested,
        @Nullable Duration silence,
        Duration age) {}
