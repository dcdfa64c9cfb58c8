package io.clusterboost.jobs;

import org.springframework.batch.core.BatchStatus;

/**
 * Published on one node once the end of an execution is stored, for any job and however it was launched.
 *
 * @param lost whether its process was gone, so that another has ended it. A cluster may go on to resume the job.
 */
public record JobEndedEvent(String jobName, long executionId, long instanceId, BatchStatus status, boolean lost) {}
