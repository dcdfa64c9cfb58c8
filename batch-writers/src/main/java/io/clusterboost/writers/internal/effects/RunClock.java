package io.clusterboost.writers.internal.effects;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The time that stands for {@code now()} in a writer's statement on a worker. It goes with the thread, since our writer
 * may be hidden inside a user's.
 */
public final class RunClock {

    private static final ThreadLocal<@Nullable Instant> MOMENT = new ThreadLocal<>();

    private RunClock() {}

    /** For a thread that works for one run until it ends. */
    public static void stopAt(Instant moment) {
        MOMENT.set(moment);
    }

    public static Optional<Instant> moment() {
        return Optional.ofNullable(MOMENT.get());
    }
}
