package io.clusterboost.steps;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.springframework.util.Assert;

/** The numbers from 1 up, as a source. */
public record Numbers(int count, boolean resumable) implements Source<Integer> {

    public static Numbers upTo(int count) {
        return new Numbers(count, true);
    }

    @Override
    public String describe() {
        return "numbers";
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        Assert.state(count >= 0, "Cannot plan");
        int ranges = resumable ? Math.min(partitions, count) : 1;
        List<Range> planned = new ArrayList<>();
        for (int index = 0; index < ranges; index++) {
            planned.add(new Range("" + count * index / ranges, "" + count * (index + 1) / ranges));
        }
        return new Plan("", planned, count);
    }

    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        int after = Integer.parseInt(range.after());
        int half = (Integer.parseInt(range.through()) - after) / 2;
        return resumable && half >= keepAtLeast ? Optional.of("" + (after + half)) : Optional.empty();
    }

    @Override
    public Cursor<Integer> open(String settings, Range range) {
        int through = Integer.parseInt(range.through());
        return new Cursor<>() {
            private int at = Integer.parseInt(range.after());

            @Override
            public Page<Integer> next(int maxRows, long maxBytes) {
                List<Integer> items = IntStream.rangeClosed(at + 1, Math.min(through, at + maxRows))
                        .boxed()
                        .toList();
                at += items.size();
                // Like a query, it learns of the end only from a short page.
                return new NumberPage(items, items.size() < maxRows, resumable);
            }

            @Override
            public void close() {}
        };
    }

    private record NumberPage(List<Integer> items, boolean last, boolean resumable) implements Page<Integer> {

        @Override
        public String positionAfter(int index) {
            return resumable ? items.get(index).toString() : null;
        }

        @Override
        public String placeOf(int index) {
            return "number " + items.get(index);
        }

        @Override
        public long size() {
            return items.size();
        }

        @Override
        public PageLog pages() {
            return new PageLog().add(items.size(), 1000);
        }
    }
}
