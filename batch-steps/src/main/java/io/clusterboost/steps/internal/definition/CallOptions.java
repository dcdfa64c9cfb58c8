package io.clusterboost.steps.internal.definition;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How a step makes its calls, unless the job's settings or an operator say otherwise. */
public record CallOptions(int maxCalls, @Nullable Double perSecond, Duration timeout) {

    public static final CallOptions DEFAULT = new CallOptions(64, null, Duration.ofMinutes(2));
}
