package io.clusterboost.scheduler;

/** How a run stands. */
public enum Outcome {
    RUNNING,
    SUCCEEDED,
    /** The task threw. */
    FAILED,
    /** A Quartz trigger listener kept the job from running. */
    VETOED,
    /** Its node died, or was silent for so long that it counted as dead. */
    CUT_SHORT
}
