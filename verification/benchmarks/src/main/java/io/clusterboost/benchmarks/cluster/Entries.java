package io.clusterboost.benchmarks.cluster;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Stopwatch;
import io.clusterboost.ignite.CommonRepository;
import io.clusterboost.ignite.IgniteHolder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.ignite.IgniteCache;
import org.apache.ignite.cache.CacheWriteSynchronizationMode;
import org.apache.ignite.configuration.CacheConfiguration;
import org.springframework.util.Assert;

/** Bulk writes with one synchronous backup, and local reads. */
record Entries(IgniteHolder holder, Accounts accounts) {

    /** Not a record, which raw Ignite could not store. */
    static final class Account {
        final long number;
        final String owner;

        Account(long number) {
            this.number = number;
            this.owner = "owner " + number;
        }
    }

    static class Accounts extends CommonRepository<Long, Account> {}

    private static final int RAW_BATCH = 1000;

    void bulkWrites(Options options) {
        int size = options.number("entries", 1_000_000);
        Map<Long, Account> entries = entries(0, size);
        List<Map<Long, Account>> batches = IntStream.iterate(0, from -> from < size, from -> from + RAW_BATCH)
                .mapToObj(from -> entries(from, Math.min(size, from + RAW_BATCH)))
                .toList();
        IgniteCache<Long, Account> raw = holder.get()
                .getOrCreateCache(new CacheConfiguration<Long, Account>("raw")
                        .setBackups(1)
                        .setWriteSynchronizationMode(CacheWriteSynchronizationMode.FULL_SYNC));
        new Race("putAll into an empty cache", size)
                .enter("putAll", () -> filling(ours(), size, () -> accounts.putAll(entries)))
                .enter("raw putAll in batches of 1,000", () -> filling(raw, size, () -> batches.forEach(raw::putAll)))
                .run(options.withDefaults("warmups=1", "rounds=3"));
    }

    void localReads(Options options) {
        int reads = options.number("reads", 100_000);
        for (int size : List.of(1000, options.number("entries", 1_000_000))) {
            ours().clear();
            accounts.putAll(entries(0, size));
            List<Long> keys = new ArrayList<>(accounts.getAllLocal().keySet());
            Collections.shuffle(keys, new Random(1));
            new Race(String.format(Locale.ROOT, "getLocal among %,d entries, in random order", size), reads)
                    .enter(
                            "getLocal",
                            () -> Stopwatch.repeated(reads, i -> {
                                long key = keys.get(i % keys.size());
                                Assert.state(
                                        Objects.requireNonNull(accounts.getLocal(key)).number == key, "Wrong value");
                            }))
                    .run(options);
        }
    }

    private Duration filling(IgniteCache<?, ?> cache, int size, Runnable fill) {
        cache.clear();
        Duration time = Stopwatch.time(fill);
        Assert.state(
                cache.size() == size && cache.size(org.apache.ignite.cache.CachePeekMode.BACKUP) == size,
                "Entries are missing");
        return time;
    }

    private IgniteCache<?, ?> ours() {
        return holder.get().cache(accounts.getName());
    }

    private static Map<Long, Account> entries(int from, int to) {
        return LongStream.range(from, to).boxed().collect(Collectors.toMap(key -> key, Account::new));
    }
}
