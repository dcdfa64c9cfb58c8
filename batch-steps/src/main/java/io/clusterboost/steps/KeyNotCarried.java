package io.clusterboost.steps;

/** A row is to be written under another key than the plan counted on. It goes to the manager, who changes the order. */
final class KeyNotCarried extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String table;
    private final boolean ownSource;

    KeyNotCarried(String message, String table, boolean ownSource) {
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
