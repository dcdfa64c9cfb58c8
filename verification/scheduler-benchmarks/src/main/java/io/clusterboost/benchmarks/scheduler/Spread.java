package io.clusterboost.benchmarks.scheduler;

import java.util.List;

/** Times in milliseconds. */
record Spread(long least, long median, long most, int count) {

    static Spread of(List<Long> millis) {
        List<Long> sorted = millis.stream().sorted().toList();
        return new Spread(sorted.get(0), sorted.get(sorted.size() / 2), sorted.get(sorted.size() - 1), sorted.size());
    }

    @Override
    public String toString() {
        return "median %d ms (%d to %d, n=%d)".formatted(median, least, most, count);
    }
}
