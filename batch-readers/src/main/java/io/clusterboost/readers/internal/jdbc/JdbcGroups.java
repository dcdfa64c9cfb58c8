package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.Distinction;
import io.clusterboost.readers.internal.keys.SnapshotTraits;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.readers.internal.page.StrictCursor;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Key;
import io.clusterboost.readers.internal.query.KeyCheck;
import io.clusterboost.readers.internal.query.KeyRanges;
import io.clusterboost.readers.internal.query.Selection;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/**
 * The groups of a table or a query. Positions hold the group's columns alone, so no range can end within a group.
 *
 * @param options whose key begins with the group's columns
 * @param width how many columns those are
 */
public record JdbcGroups<T>(
        Selections selections, JdbcOptions options, ItemType<T> itemType, int width, boolean ordered)
        implements Source<List<T>>, SourceTraits<List<T>> {

    @Override
    public SourceTraits<List<T>> traits() {
        return this;
    }

    @Override
    public Source<List<T>> source() {
        return this;
    }

    @Override
    public String describe() {
        return options.describe();
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        String settings = selections.settle();
        Selection selection = selections.planned(settings);
        if (!ordered && !selection.key().declaredUnique()) {
            throw new BadDataException("The rows within each group of " + describe() + " would come in any order."
                    + " Before groupBy, name the columns that order them with key(...).");
        }
        new KeyCheck(selection).requireUnique(Range.ALL);
        return new KeyRanges(byGroup(selection))
                .plan(settings, selections.isUndivided() ? 1 : partitions, fewestRows, options.maxRows);
    }

    @Override
    public Optional<String> obstacle(String settings) {
        return selections.obstacle(settings);
    }

    @Override
    public Optional<SnapshotTraits<List<T>>> snapshots() {
        return Optional.of(new SourceSnapshots<>(
                selections, options, other -> new JdbcGroups<>(other, options, itemType, width, ordered)));
    }

    @Override
    public Terms terms(String settings) {
        return SourceTerms.grouped(SourceTerms.ofRows(selections, settings, options, itemType), width);
    }

    @Override
    public Cursor<List<T>> open(String settings, Range range) {
        return new StrictCursor<>(openKeepingBadRows(settings, range));
    }

    @Override
    public Cursor<List<T>> openKeepingBadRows(String settings, Range range) {
        Selection selection = selections.planned(settings);
        return new JdbcGroupCursor<>(itemType.rowReader(selection, options), byGroup(selection), options, range);
    }

    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        if (selections.isUndivided()) {
            return Optional.empty();
        }
        return new KeyRanges(byGroup(selections.planned(settings)))
                .split(range, keepAtLeast, keepAtMost)
                .filter(position -> !position.equals(range.through()));
    }

    @Override
    public Distinction distinctIn(String settings, List<KeyColumn> key, boolean renamed) {
        return new SourceKeys(byGroup(selections.planned(settings)), options).distinctIn(key, renamed);
    }

    @Override
    public boolean readsThrough(DataSource dataSource) {
        return options.dataSource.equals(dataSource);
    }

    @Override
    public List<String> pagesThrough(String settings, DataSource dataSource, Table table) {
        return new SourceKeys(byGroup(selections.planned(settings)), options).pagesThrough(dataSource, table);
    }

    @Override
    public Source<List<T>> inOnePass() {
        JdbcOptions once = options.copy();
        once.streamed = true;
        once.onePass = true;
        return new JdbcGroups<>(selections, once, itemType, width, ordered);
    }

    /** As positions, the groups' keys are unique. */
    private Selection byGroup(Selection selection) {
        return selection.keyedBy(
                new Key(selection.dialect(), selection.key().parts().subList(0, width), true));
    }
}
