package io.clusterboost.batch;

/** Ends the thread of a manager whose job was recovered while it was frozen or cut off. */
final class OwnershipLostException extends IllegalStateException {

    private static final long serialVersionUID = 1L;

    OwnershipLostException(String jobName) {
        super("This node no longer owns its execution of job '" + jobName + "', so it records nothing more");
    }
}
