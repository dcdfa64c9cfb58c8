package io.clusterboost.steps;

/** How many rows were set aside, by the stage that refused them. */
record RejectCounts(long read, long process, long write) {

    static final RejectCounts NONE = new RejectCounts(0, 0, 0);

    static RejectCounts one(Reject.Stage stage) {
        return switch (stage) {
            case READ -> new RejectCounts(1, 0, 0);
            case PROCESS -> new RejectCounts(0, 1, 0);
            case WRITE -> new RejectCounts(0, 0, 1);
        };
    }

    RejectCounts plus(RejectCounts other) {
        return new RejectCounts(read + other.read, process + other.process, write + other.write);
    }

    long total() {
        return read + process + write;
    }
}
