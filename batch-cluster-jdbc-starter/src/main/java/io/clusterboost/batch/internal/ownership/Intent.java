package io.clusterboost.batch.internal.ownership;

/** What should become of a job instance when its current execution ends early. */
public enum Intent {
    /** It is running; if its node dies it is judged for resuming. */
    RUN,
    /** It was interrupted through no fault of its own, and is waiting to be resumed. */
    PASS,
    /** An operator or a timeout stopped it. Nothing overrides this. */
    STOP
}
