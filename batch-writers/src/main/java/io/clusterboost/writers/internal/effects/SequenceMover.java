package io.clusterboost.writers.internal.effects;

import io.clusterboost.writers.DatabaseWriter;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.logging.LogFactory;

/** Moves a writer's sequences when a stock step closes it. A parallel step does that itself. Thread-safe. */
public final class SequenceMover {

    /** Spring also closes a writer that is a bean, whether or not a step has used it. */
    private final AtomicInteger open = new AtomicInteger();

    public void opened() {
        open.incrementAndGet();
    }

    public void closed(DatabaseWriter<?> writer) {
        if (open.getAndUpdate(count -> Math.max(0, count - 1)) > 0) {
            Footprint.moveSequences(writer.footprints())
                    .ifPresent(advice -> LogFactory.getLog(writer.getClass()).warn("After this step, " + advice));
        }
    }
}
