package io.clusterboost.metrics;

/** Published on the node that ran a job, when the job has ended with any status. */
public record JobReportEvent(JobReport report) {}
