package io.clusterboost.steps.internal.definition;

import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.readers.Range;

/** A source whose items belong to the transaction that read them, so each chunk reads its own after it has begun. */
public interface LiveSource {

    /** Whether someone else changed an item after it was read, so that reading it again may help. */
    boolean isConflict(Throwable failure);

    /** Whether writing this output may add an item to the source, at a place that is not known to be past its end. */
    boolean mayGrowBy(Object item, Object output);

    /** The same for any row that is inserted into this table. */
    boolean mayGrowWith(Table table);

    /** As the thread's transaction sees it. */
    long count(String settings, Range range);
}
