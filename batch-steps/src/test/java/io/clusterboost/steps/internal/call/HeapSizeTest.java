package io.clusterboost.steps.internal.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HeapSizeTest {

    record Answer(String text, Map<String, List<byte[]>> parts) {}

    @Test
    void findsWhatIsLargeDeepWithinAnItem() {
        Answer answer = new Answer("x".repeat(1000), Map.of("pages", Collections.nCopies(10_000, new byte[100])));

        assertThat(HeapSize.of(answer)).isBetween(1_000_000L, 1_500_000L);
    }

    @Test
    void endsOnAnItemThatHoldsItself() {
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);

        assertThat(HeapSize.of(cycle)).isLessThan(1000);
    }
}
