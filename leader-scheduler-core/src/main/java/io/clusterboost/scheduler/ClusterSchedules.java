package io.clusterboost.scheduler;

/**
 * The per-cluster tasks of one election, whichever scheduler they came from, and their controls. Get it as a bean or from
 * a built-in election; an application cannot implement it. Thread-safe.
 */
public interface ClusterSchedules extends ScheduleManager {

    /** The name of the election, which tells applications on one store apart. */
    String getName();

    /** This node's key in {@link #getParticipants()}. */
    String getNodeName();
}
