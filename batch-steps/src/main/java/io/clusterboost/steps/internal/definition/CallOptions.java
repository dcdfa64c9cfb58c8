package io.clusterboost.steps.internal.definition;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** How a step makes its calls, unless the job's settings or an operator say otherwise. */
public record CallOptions(int maxCalls, @Nullable Double perSecond, Duration timeout) {

    public static final CallOptions DEFAULT = new CallOptions(64, null, Duration.ofMinutes(2));

    /** Before Java 21 each call in flight is a thread. */
    private static final int MOST_CALLS = 10_000;

    public static void requireValid(@Nullable Integer maxCalls) {
        Assert.isTrue(
                maxCalls == null || (maxCalls > 0 && maxCalls <= MOST_CALLS),
                () -> "The calls in flight must be from 1 to " + MOST_CALLS + ", not " + maxCalls);
    }
}
