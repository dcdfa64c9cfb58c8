package io.clusterboost.steps.internal.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallQueueTest {

    @Test
    void askersTakeTurnsAndKeepTheirOwnOrder() {
        List<PendingCall> calls = Stream.of("a", "a", "a", "a", "b", "b", "c")
                .map(asker -> new PendingCall(asker, 0, List.of(), call -> {}))
                .toList();
        CallQueue queue = new CallQueue();
        calls.forEach(queue::add);
        queue.remove(calls.get(1));

        assertThat(Stream.generate(queue::take).limit(6).map(calls::indexOf)).containsExactly(0, 4, 6, 2, 5, 3);
        assertThat(queue.size()).isZero();
    }
}
