package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** Stands for a service that bills each call: it counts them by key, and knows how many it has had at once. */
final class CountingService {

    final AtomicInteger inFlight = new AtomicInteger();
    final AtomicInteger mostInFlight = new AtomicInteger();

    private final Map<String, List<Object>> calls = new ConcurrentHashMap<>();

    <T, R> KeyedCall<T, R> counting(ItemProcessor<T, R> answer) {
        return (item, key) -> {
            note(item, key);
            mostInFlight.accumulateAndGet(inFlight.incrementAndGet(), Math::max);
            try {
                return answer.process(item);
            } finally {
                inFlight.decrementAndGet();
            }
        };
    }

    void note(Object item, String key) {
        calls.computeIfAbsent(key, first -> Collections.synchronizedList(new ArrayList<>()))
                .add(item);
    }

    int calls() {
        return calls.values().stream().mapToInt(List::size).sum();
    }

    /** The items that were called more than once under one key. */
    List<Object> repeated() {
        return calls.values().stream()
                .filter(items -> items.size() > 1)
                .map(items -> items.get(0))
                .toList();
    }

    void assertCalledOnceEach(int items) {
        assertThat(repeated()).isEmpty();
        assertThat(calls).hasSize(items);
    }

    void assertKeysAndItemsGoTogether() {
        assertThat(calls.values())
                .allSatisfy(items -> assertThat(Set.copyOf(items)).hasSize(1));
        assertThat(calls.values().stream().map(items -> items.get(0))).doesNotHaveDuplicates();
    }
}
