package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.keys.ChangeTraits;
import io.clusterboost.readers.internal.keys.Distinction;
import io.clusterboost.readers.internal.keys.Lookup;
import io.clusterboost.readers.internal.keys.SnapshotTraits;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.SnapshotChoice;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import javax.sql.DataSource;
import org.springframework.util.Assert;

/**
 * What a parallel step can learn about a table or a query.
 *
 * @param rebuilt gives the same source with other options and selections
 */
public record JdbcTraits<T>(
        JdbcSource<T> source,
        JdbcOptions options,
        ItemType<T> itemType,
        Selections selections,
        BiFunction<JdbcOptions, Selections, Source<T>> rebuilt)
        implements SourceTraits<T> {

    @Override
    public Distinction distinctIn(String settings, List<KeyColumn> key, boolean renamed) {
        return keys(settings).distinctIn(key, renamed);
    }

    @Override
    public List<String> pagesThrough(String settings, DataSource dataSource, Table table) {
        return keys(settings).pagesThrough(dataSource, table);
    }

    private SourceKeys keys(String settings) {
        return new SourceKeys(selections.planned(settings), options);
    }

    @Override
    public Source<T> undecoded() {
        return source.shapedFor(List.of());
    }

    @Override
    public boolean readsThrough(DataSource dataSource) {
        return options.dataSource.equals(dataSource);
    }

    @Override
    public Lookup<T> lookup() {
        Assert.state(
                options.snapshot != SnapshotChoice.WORK_TABLE,
                "Rows are looked up as they stand, so their source cannot have a snapshot().");
        return new JdbcLookup<>(options, itemType);
    }

    @Override
    public Source<T> inOnePass() {
        JdbcOptions once = options.copy();
        once.streamed = true;
        once.threads = 1;
        once.onePass = true;
        return rebuilt.apply(once, selections);
    }

    @Override
    public Optional<SnapshotTraits<T>> snapshots() {
        return Optional.of(new SourceSnapshots<>(selections, options, other -> rebuilt.apply(options, other)));
    }

    @Override
    public Optional<ChangeTraits<T>> changes() {
        return Optional.ofNullable(options.stamp)
                .map(stamp -> new ChangedRows<>(
                        options, stamp, condition -> condition.isEmpty() ? source : source.where(condition)));
    }
}
