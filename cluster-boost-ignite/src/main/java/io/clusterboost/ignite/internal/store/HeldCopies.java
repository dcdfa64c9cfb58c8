package io.clusterboost.ignite.internal.store;

import io.clusterboost.ignite.internal.serialization.Codec;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries this node's copies of one repository from each run of Ignite to the next. A cluster that has begun anew may
 * itself yield to another before it is whole, so a copy that it was given is kept until then.
 */
final class HeldCopies {

    private static final Logger log = LoggerFactory.getLogger(HeldCopies.class);
    private static final Duration ROUND = Duration.ofSeconds(1);

    private final Codec codec;
    private final Executor executor;
    private final Deque<HeldEntries> waiting = new ConcurrentLinkedDeque<>();
    private final Deque<HeldEntries> given = new ConcurrentLinkedDeque<>();

    HeldCopies(Codec codec, Executor executor) {
        this.codec = codec;
        this.executor = executor;
    }

    /** Copies the entries out of a run that ends, unless it never had more than the earlier copies. */
    void keep(CacheHandle ending) {
        if (waiting.stream().anyMatch(earlier -> earlier.precedes(ending))) {
            return;
        }
        HeldEntries copy = new HeldEntries(ending);
        if (copy.isIncomplete() && !given.isEmpty()) {
            copy.close();
        } else {
            dropGiven();
            waiting.add(copy);
        }
    }

    /** Keeps trying while this Ignite runs. What is left when it stops waits for the next. One thread at a time. */
    void putBack(CacheHandle handle) {
        for (HeldEntries again = given.pollLast(); again != null; again = given.pollLast()) {
            waiting.addFirst(again);
        }
        for (HeldEntries next = waiting.peek(); next != null && isRunning(handle); next = waiting.peek()) {
            try {
                new Restoration(handle, next, codec).run();
                if (next.precedes(handle)) {
                    given.add(next);
                } else {
                    next.close();
                }
                waiting.remove();
            } catch (RuntimeException | OutOfMemoryError failure) {
                log.warn("The entries of the repository '{}' are not yet back: {}", handle.name(), failure.toString());
                LockSupport.parkNanos(ROUND.toNanos());
            }
        }
        executor.execute(() -> dropGivenOnceWhole(handle));
    }

    private void dropGivenOnceWhole(CacheHandle handle) {
        try {
            while (!given.isEmpty() && isRunning(handle)) {
                if (!handle.losses().exist() && isRunning(handle)) {
                    dropGiven();
                }
                LockSupport.parkNanos(ROUND.toNanos());
            }
        } catch (RuntimeException stopping) {
            log.debug("Ignite stopped before the repository was whole", stopping);
        }
    }

    private void dropGiven() {
        for (HeldEntries copy = given.poll(); copy != null; copy = given.poll()) {
            copy.close();
        }
    }

    private static boolean isRunning(CacheHandle handle) {
        return handle.patience().running().getAsBoolean();
    }
}
