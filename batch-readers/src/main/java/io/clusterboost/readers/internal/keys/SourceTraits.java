package io.clusterboost.readers.internal.keys;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;

/** What a parallel step can learn about a source's keys, database and ways. The defaults claim nothing. */
@FunctionalInterface
public interface SourceTraits<T> {

    Source<T> source();

    /**
     * Whether the planned rows are distinct in this key of the table that they are written to.
     *
     * @param renamed whether a processor may write a value under another name
     */
    default Distinction distinctIn(String settings, List<KeyColumn> key, boolean renamed) {
        return Distinction.unproved(source().describe(), key, false);
    }

    /** Whether {@link #distinctIn} sees every key, and no code of the user's can change one as it is read. */
    default boolean hasShownEveryKey() {
        return false;
    }

    /** The columns by which the source pages through that table, some with {@code desc}; empty if it does not. */
    default List<String> pagesThrough(String settings, DataSource dataSource, Table table) {
        return List.of();
    }

    /** The source as one query with no positions, which does not see what is written meanwhile. */
    default Source<T> inOnePass() {
        return source();
    }

    /** The source for a sink that has no columns of its own. Its map rows may stay as the database sent them. */
    default Source<T> undecoded() {
        return source();
    }

    /** Whether it takes connections of its own from this data source, outside of the step's transactions. */
    default boolean readsThrough(DataSource dataSource) {
        return false;
    }

    /** Finds its rows by their key. */
    default Lookup<T> lookup() {
        throw new UnsupportedOperationException(source().describe() + " cannot look rows up");
    }

    /** Empty where the source has no database that could keep a point in time for it. */
    default Optional<SnapshotTraits<T>> snapshots() {
        return Optional.empty();
    }

    /** Present if its files are to be copied into the step's database. */
    default Optional<StagingTraits<T>> staging() {
        return Optional.empty();
    }

    /** Whether it reads rows that may change, has no {@link #snapshots}, and its user has not said that this will do. */
    default boolean lacksSnapshot() {
        return false;
    }

    /** Present if it reads only what has changed since the step's last run. */
    default Optional<ChangeTraits<T>> changes() {
        return Optional.empty();
    }

    /** The source with no value in its messages. */
    default Source<T> withoutQuotations() {
        return source();
    }

    /** Whether it is one reader, which may keep state from row to row and has a position only where a page ends. */
    default boolean keepsState() {
        return false;
    }

    /** Whether items belong to the transaction that read them, as entities do. Only then is the rest asked. */
    default boolean readsInTransaction() {
        return false;
    }

    /** Present if its items are entities. */
    default Optional<Object> entityManagerFactory() {
        return Optional.empty();
    }

    /** Whether the step may change those entities, so that its transaction must cover them. */
    default boolean changesEntities() {
        return false;
    }

    /** Whether someone else changed an item after it was read, so that reading it again may help. */
    default boolean isConflict(Throwable failure) {
        return false;
    }

    /** Whether writing this output may add an item to the source, at a place that is not known to be past its end. */
    default boolean mayGrowBy(Object item, Object output) {
        return false;
    }

    /** The same for any row that is inserted into this table. */
    default boolean mayGrowWith(Table table) {
        return false;
    }

    /** Whether the thread's transaction covers the source, so that {@link #count} sees what it has written. */
    default boolean joinsTransaction() {
        return true;
    }

    /** Whether its items come from this database and schema; true if that cannot be told. */
    default boolean mayBeIn(DataSource database) {
        return true;
    }

    /** The items of a range, as the thread's transaction sees them. */
    default long count(String settings, Range range) {
        throw new UnsupportedOperationException(source().describe() + " cannot count its items");
    }
}
