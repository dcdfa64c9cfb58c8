package io.clusterboost.jdbc.internal.columns;

import java.util.Optional;

/**
 * Whether a column can serve for paging. That takes a server that sorts its values as it compares them, also with one
 * that was read and sent back.
 *
 * @param exception the values, if any, for which that does not hold
 */
public record KeyFit(boolean known, Optional<Values> exception) {

    /**
     * Some of a column's values.
     *
     * @param condition holds for the rows that have them
     * @param description follows "holds" in a message
     */
    public record Values(String condition, String description) {}

    public static KeyFit onlyIf(boolean known) {
        return new KeyFit(known, Optional.empty());
    }

    public static KeyFit exceptWhere(String condition, String description) {
        return new KeyFit(true, Optional.of(new Values(condition, description)));
    }
}
