package io.clusterboost.steps;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;

/** A source that stays one partition. Any other is split when the machine is slow enough. */
public record Undivided<T>(Source<T> source) implements Source<T> {

    @Override
    public String describe() {
        return source.describe();
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        return source.plan(1);
    }

    @Override
    public Cursor<T> open(String settings, Range range) {
        return source.open(settings, range);
    }
}
