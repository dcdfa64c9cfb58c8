package io.clusterboost.benchmarks.cluster;

import java.time.Duration;
import java.util.stream.IntStream;

/** Times work. */
final class Timing {

    private Timing() {}

    static Duration of(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    static Duration repeated(int times, java.util.function.IntConsumer work) {
        return of(() -> IntStream.range(0, times).forEach(work));
    }
}
