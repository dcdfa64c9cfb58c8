package io.clusterboost.steps;

/** A worker has found that the order matters more than the plan counted on. It goes to the manager, who changes the order. */
final class OrderMatters extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String table;
    private final boolean ownSource;

    OrderMatters(String message, String table, boolean ownSource) {
        super(message, null, false, false);
        this.table = table;
        this.ownSource = ownSource;
    }

    String table() {
        return table;
    }

    /** Whether the step might go on to read that row. */
    boolean ownSource() {
        return ownSource;
    }
}
