package io.clusterboost.readers.internal.query;

/** What the user has said about the point in time at which a source is read. */
public enum SnapshotChoice {
    /** A snapshot where the step's result is a picture of the source. */
    BY_STEP,
    LIVE,
    WORK_TABLE
}
