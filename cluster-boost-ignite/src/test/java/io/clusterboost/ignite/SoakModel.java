package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;

/** Asks the {@link Soak}'s questions, and knows which answers can be right. Each client has a thread of its own. */
final class SoakModel {

    private static final int COUNTERS = 8;
    private static final String ABSENT = "null";

    private final SoakCluster cluster;
    private final AtomicLongArray acknowledged = new AtomicLongArray(COUNTERS);
    private final AtomicLongArray highest = new AtomicLongArray(COUNTERS);
    private final AtomicLongArray possible = new AtomicLongArray(COUNTERS);
    private final Map<String, Set<String>> retired = new ConcurrentHashMap<>();
    private final Map<String, Integer> outcomes = new ConcurrentHashMap<>();
    private final AtomicInteger keys = new AtomicInteger();

    SoakModel(SoakCluster cluster) {
        this.cluster = cluster;
    }

    /** Checks the repository that never changes. */
    void countEverything(Random random) {
        String command = List.of("size", "shares", "scan").get(random.nextInt(3));
        expect(random, command, SoakNode.FIXED_ENTRIES + "");
    }

    /** All clients share the counters, so a stale read or an increment that is lost or doubled shows. */
    void useCounter(Random random) {
        int counter = random.nextInt(COUNTERS);
        boolean increments = random.nextBoolean();
        long least = highest.get(counter) + (increments ? 1 : 0);
        possible.addAndGet(counter, increments ? 1 : 0);
        String command = (increments ? "increment" : random.nextBoolean() ? "get" : "owner") + " counter" + counter;
        ask(random, command).map(SoakModel::count).ifPresent(count -> {
            assertThat(count).as(command).isBetween(least, possible.get(counter));
            if (increments) {
                acknowledged.incrementAndGet(counter);
                highest.accumulateAndGet(counter, count, Math::max);
            }
        });
    }

    /** Works on a key of its own, until a write fails and leaves two values possible. */
    void useOwnKey(Random random) {
        String key = "key" + keys.incrementAndGet();
        String value = ABSENT;
        for (int step = 0; step < 10; step++) {
            String fresh = String.valueOf(random.nextLong());
            String after = value;
            boolean answered = true;
            switch (random.nextInt(6)) {
                case 0 -> {
                    after = fresh;
                    answered = expect(random, "put " + key + " " + fresh, "done");
                }
                case 1 -> {
                    after = value.equals(ABSENT) ? fresh : value;
                    answered = expect(random, "putIfAbsent " + key + " " + fresh, value);
                }
                case 2 -> {
                    after = ABSENT;
                    answered = expect(random, "remove " + key, "done");
                }
                case 3 -> expect(random, "contains " + key, String.valueOf(!value.equals(ABSENT)));
                case 4 -> expect(random, "owner " + key, value);
                default -> expect(random, "get " + key, value);
            }
            if (!answered) {
                retired.put(key, Set.copyOf(List.of(value, after)));
                return;
            }
            value = after;
        }
        retired.put(key, Set.of(value));
    }

    /** For when the clients have stopped and the cluster is whole. */
    void checkEveryKey(Random random) {
        retired.forEach((key, values) ->
                assertThat(cluster.ask(random, "get " + key)).as(key).isIn(values));
        for (int counter = 0; counter < COUNTERS; counter++) {
            assertThat(count(cluster.ask(random, "get counter" + counter)))
                    .as("counter %d", counter)
                    .isBetween(acknowledged.get(counter), possible.get(counter));
        }
    }

    /** The number of answers, and of each exception. */
    Map<String, Integer> outcomes() {
        return new TreeMap<>(outcomes);
    }

    private boolean expect(Random random, String command, String expected) {
        Optional<String> answer = ask(random, command);
        answer.ifPresent(given -> assertThat(given).as(command).isEqualTo(expected));
        return answer.isPresent();
    }

    private Optional<String> ask(Random random, String command) {
        String answer = cluster.ask(random, command);
        boolean failed = answer.startsWith("!");
        outcomes.merge(failed ? answer.substring(1).split(" ", -1)[0] : "answers", 1, Integer::sum);
        return failed ? Optional.empty() : Optional.of(answer);
    }

    private static long count(String answer) {
        return answer.equals(ABSENT) ? 0 : Long.parseLong(answer);
    }
}
