package io.clusterboost.steps.spi;

/**
 * A manager's request that one node work on a step. It carries names and ids; the node finds the rest itself.
 *
 * @param crewId unique to this request, and stored with every partition that the node takes for it
 */
public record Assignment(String crewId, String jobName, String stepName, long stepExecutionId, Directive directive) {}
