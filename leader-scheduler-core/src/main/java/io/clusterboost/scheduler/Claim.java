package io.clusterboost.scheduler;

/**
 * This node's right to start one run.
 *
 * @param before the record that the claim replaced, to be put back if the run never starts
 */
record Claim(LocalTask task, Run run, long term, Ledger.Row before) {}
