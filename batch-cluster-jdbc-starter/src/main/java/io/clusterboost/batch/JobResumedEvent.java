package io.clusterboost.batch;

/**
 * Published on the node that takes a job over, as it starts a new execution of the same instance.
 *
 * @param fromNode the name of the node that managed the interrupted execution
 */
public record JobResumedEvent(String jobName, long interruptedExecutionId, long executionId, String fromNode) {}
