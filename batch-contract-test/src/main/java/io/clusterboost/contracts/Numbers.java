package io.clusterboost.contracts;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The numbers from 1 to a count, which a sink's suite turns into items. */
record Numbers(int count) implements Source<Integer> {

    @Override
    public String describe() {
        return "the numbers";
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        List<String> cuts = IntStream.range(1, partitions)
                .mapToObj(at -> String.valueOf(at * count / partitions))
                .toList();
        return new Plan("", count == 0 ? List.of() : Range.between(cuts, String.valueOf(count)), count);
    }

    @Override
    public Cursor<Integer> open(String settings, Range range) {
        AtomicInteger given = new AtomicInteger(range.after() == null ? 0 : Integer.parseInt(range.after()));
        int through = Integer.parseInt(Objects.requireNonNull(range.through()));
        return (maxRows, maxBytes) -> {
            List<Integer> items = IntStream.rangeClosed(given.get() + 1, through)
                    .limit(maxRows)
                    .boxed()
                    .toList();
            return Page.of(
                    describe(), items, index -> items.get(index).toString(), given.addAndGet(items.size()) == through);
        };
    }
}
