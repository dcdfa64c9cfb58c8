package io.clusterboost.batch.internal.ownership;

/** Ends the thread of a manager whose job was recovered while it was frozen or cut off. */
public final class OwnershipLostException extends IllegalStateException {

    private static final long serialVersionUID = 1L;

    public OwnershipLostException(String jobName) {
        super("This node no longer owns its execution of job '" + jobName + "', so it records nothing more");
    }
}
