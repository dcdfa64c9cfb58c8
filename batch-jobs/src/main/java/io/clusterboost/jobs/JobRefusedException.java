package io.clusterboost.jobs;

/** A call to {@link Jobs}, {@link Routines} or {@link Inboxes} was refused, and has changed nothing. The message holds no secret. */
public final class JobRefusedException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    public enum Reason {
        NO_SUCH_JOB,
        NO_SUCH_EXECUTION,
        NO_SUCH_ROUTINE,
        NO_SUCH_INBOX,
        NO_SUCH_FILE,
        /** The execution to restart is of a job that this node lacks. */
        JOB_NOT_HERE,
        BAD_PARAMETERS,
        /** The key has launched an execution with other parameters. */
        KEY_REUSED,
        NOT_LATEST,
        COMPLETED,
        NOT_RESTARTABLE,
        NOT_RUNNING,
        STILL_RUNNING,
        /** The instance that the parameters identify exists. The message names its execution. */
        ALREADY_STARTED,
        /** A routine's job is not in a state for this on that date. */
        WRONG_STATE,
        /** An inbox's file has not failed, or is no longer as it was. */
        FILE_NOT_RETRIABLE,
        NODE_FULL,
        SHUTTING_DOWN,
        /** Another node has not let go of the instance yet. */
        HELD_ELSEWHERE
    }

    private final Reason reason;

    public JobRefusedException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    /** Whether the same call may be accepted later. */
    public boolean isTemporary() {
        return reason == Reason.NODE_FULL || reason == Reason.SHUTTING_DOWN || reason == Reason.HELD_ELSEWHERE;
    }
}
