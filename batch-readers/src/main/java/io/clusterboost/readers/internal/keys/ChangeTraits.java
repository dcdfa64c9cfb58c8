package io.clusterboost.readers.internal.keys;

import io.clusterboost.jdbc.internal.dialect.Activity;
import io.clusterboost.readers.Source;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a step needs of a source that reads only what has changed. */
public interface ChangeTraits<T> {

    /** Tells these rows from any others that the step may read in another run. */
    String identity();

    /** Fails if changes could be missed. */
    Activity.Look look();

    /** The rows that may have changed from this time on, or with null all rows. */
    Source<T> since(@Nullable Instant mark);
}
