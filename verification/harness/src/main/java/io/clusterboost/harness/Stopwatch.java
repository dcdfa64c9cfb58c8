package io.clusterboost.harness;

import java.time.Duration;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Times work. */
public final class Stopwatch {

    private Stopwatch() {}

    public static Duration time(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    public static Duration repeated(int times, IntConsumer work) {
        return time(() -> IntStream.range(0, times).forEach(work));
    }

    public static double seconds(Duration time) {
        return time.toNanos() / 1e9;
    }
}
