package io.clusterboost.readers;

import io.clusterboost.mapping.BadDataException;
import java.util.List;
import java.util.Optional;

/**
 * The groups of a table or a query. Positions hold the group's columns alone, so no range can end within a group.
 *
 * @param rows ordered by the group's columns first
 * @param width how many columns those are
 */
record JdbcGroups<T>(JdbcSource<T> rows, JdbcOptions options, ItemType<T> itemType, int width, boolean ordered)
        implements Source<List<T>> {

    @Override
    public String describe() {
        return rows.describe();
    }

    @Override
    public Plan plan(int partitions) {
        return plan(partitions, Sizes.FEWEST_ROWS);
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        String settings = rows.settle();
        Selection selection = rows.selection(settings);
        if (!ordered && !selection.key().declaredUnique()) {
            throw new BadDataException("The rows within each group of " + describe() + " would come in any order."
                    + " Before groupBy, name the columns that order them with key(...).");
        }
        KeyCheck check = new KeyCheck(selection);
        check.requireComparable();
        check.requireUnique(new Range(null, null));
        return new KeyRanges(byGroup(selection)).plan(settings, partitions, fewestRows, options.maxRows);
    }

    @Override
    public Cursor<List<T>> open(String settings, Range range) {
        return new StrictCursor<>(openKeepingBadRows(settings, range));
    }

    @Override
    public Cursor<List<T>> openKeepingBadRows(String settings, Range range) {
        Selection selection = rows.selection(settings);
        return new JdbcGroupCursor<>(itemType.rowReader(selection, options), byGroup(selection), options, range);
    }

    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        return new KeyRanges(byGroup(rows.selection(settings)))
                .split(range, keepAtLeast, keepAtMost)
                .filter(position -> !position.equals(range.through()));
    }

    /** As positions, the groups' keys are unique. */
    private Selection byGroup(Selection selection) {
        return selection.keyedBy(
                new Key(selection.dialect(), selection.key().parts().subList(0, width), true));
    }
}
