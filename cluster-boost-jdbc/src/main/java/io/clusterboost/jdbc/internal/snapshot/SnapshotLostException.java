package io.clusterboost.jdbc.internal.snapshot;

/**
 * A snapshot's rows can no longer be read. The message says why, to follow "because". It has no cause, so that nobody
 * takes it for an outage to wait out.
 */
public final class SnapshotLostException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    static final String IN_THE_WAY = "it was in the way of a schema change";
    static final String SESSION_ENDED = "the sessions that held it have ended";

    public SnapshotLostException(String reason) {
        super(reason);
    }
}
