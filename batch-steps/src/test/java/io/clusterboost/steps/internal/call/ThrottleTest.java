package io.clusterboost.steps.internal.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThrottleTest {

    private final Throttle throttle = new Throttle(0);

    @Test
    void aCoarseClockUsesAllOfTheRateAndNoMore() {
        throttle.allow(64, 130);
        int started = 0;
        for (long millis = 0; millis <= 10_000; millis += 25) {
            while (throttle.admit(0, TimeUnit.MILLISECONDS.toNanos(millis))) {
                started++;
            }
        }
        assertThat(started).isBetween(1299, 1300);
    }

    @Test
    void failuresLowerTheCallsInFlightToOneAndAnswersBringThemBack() {
        throttle.allow(64, 0);
        IntStream.range(0, 100).forEach(failure -> throttle.failed(64));
        assertThat(admitted()).isEqualTo(1);

        IntStream.range(0, 1000).forEach(answer -> throttle.answered());
        assertThat(admitted()).isEqualTo(64);
    }

    private long admitted() {
        return IntStream.range(0, 100)
                .filter(running -> throttle.admit(running, 0))
                .count();
    }
}
