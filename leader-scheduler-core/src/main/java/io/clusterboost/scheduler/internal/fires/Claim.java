package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.Run;

/**
 * This node's right to start one run.
 *
 * @param before the record that the claim replaced, to be put back if the run never starts
 * @param next the instant that it stored as the following one
 */
public record Claim(LocalTask task, Run run, long term, Ledger.Row before, long next) {}
