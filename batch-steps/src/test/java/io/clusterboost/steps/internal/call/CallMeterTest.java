package io.clusterboost.steps.internal.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.clusterboost.jobs.internal.progress.StageFigures;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallMeterTest {

    @Test
    void percentilesAreRightToWithinATenth() {
        CallMeter meter = new CallMeter();
        IntStream.rangeClosed(1, 1000).forEach(millis -> meter.ended(TimeUnit.MILLISECONDS.toNanos(millis)));

        StageFigures calls = CallMeter.describe("call", meter.take(), 0);

        assertThat(calls.medianMicros()).isCloseTo(500_000, withinPercentage(10));
        assertThat(calls.p99Micros()).isCloseTo(990_000, withinPercentage(10));
    }
}
