package io.clusterboost.writers.internal.replace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the staged rows differ from the table's. It lives within one publication's transaction. */
interface Difference {

    String REPEATED = "the input has a key twice";
    String FOREIGN = "a key of the input belongs to a row outside the part that is replaced";

    /**
     * What a comparison has found.
     *
     * @param staged how many rows the staging area holds
     * @param covered how many of the table's rows the filter names
     * @param missing how many of those are neither staged nor rejected
     * @param spared how many of those only a reject accounts for
     */
    record Sizes(long staged, long covered, long missing, long spared) {}

    /** Call first. It fails for a key that comes twice, or that belongs to a row outside the filter. */
    Sizes compare(List<List<@Nullable Object>> rejectedKeys) throws Exception;

    /** Between them, these conditions hold for the missing rows. */
    List<Condition> missing();

    long updateChanged() throws Exception;

    long insertNew() throws Exception;
}
