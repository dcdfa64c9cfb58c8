package io.clusterboost.writers.internal.effects;

import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a writer writes to, as a parallel step holds it to that.
 *
 * @param tables those in which the written rows must still be when the step goes on or ends
 * @param deletes whether the writer itself may remove a row that it has written
 */
public record Destination(Terms terms, List<Filled> tables, boolean deletes) {

    public Destination(Terms terms, List<Filled> tables) {
        this(terms, tables, false);
    }

    public static final Destination NONE = new Destination(Terms.NONE, List.of());

    public static final String TABLE = "the target's table";
    public static final String MODE = "the target's mode";
    public static final String KEY = "the target's key";
    public static final String COLUMNS = "the columns written";

    /** How many rows a table has for the items that were written. */
    public enum Growth {
        ONE_EACH,
        /** No two items share a row, but it may have been there before. */
        OWN_OR_FOUND,
        /** Items may share a row. */
        AT_LEAST_ONE,
        /** Items change rows that are there. */
        NONE,
        /** An item may have no row at all. */
        UNKNOWN
    }

    /** A table that gets rows. */
    public record Filled(Table table, Growth growth) {}

    /** For a writer of several parts, which need not all get every item. */
    public Destination and(Destination other) {
        return new Destination(
                terms.and(other.terms),
                Stream.concat(tables.stream(), other.tables.stream())
                        .map(filled -> new Filled(filled.table(), Growth.UNKNOWN))
                        .toList(),
                deletes || other.deletes);
    }

    public static Set<String> namesOf(List<String> spelled) {
        return spelled.stream().map(ColumnNames::key).collect(Collectors.toSet());
    }
}
