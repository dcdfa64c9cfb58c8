package io.clusterboost.steps.internal.order;

/**
 * A worker has found that the order matters more than the plan counted on. The manager then changes the order.
 */
public final class OrderMatters extends RuntimeException {

    private static final long serialVersionUID = 1L;

    private final String table;
    private final boolean ownSource;

    public OrderMatters(String message, String table, boolean ownSource) {
        super(message, null, false, false);
        this.table = table;
        this.ownSource = ownSource;
    }

    public String table() {
        return table;
    }

    /** Whether the step might go on to read that row. */
    public boolean ownSource() {
        return ownSource;
    }
}
