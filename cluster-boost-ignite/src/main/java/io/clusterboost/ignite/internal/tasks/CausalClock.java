package io.clusterboost.ignite.internal.tasks;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Microseconds of wall time, pushed ahead by every call and reply that comes in. So whatever caused a task has a lower
 * reading than the task, however the nodes' clocks differ. Thread-safe.
 */
public final class CausalClock {

    private final AtomicLong latest = new AtomicLong();

    long tick() {
        return latest.accumulateAndGet(
                TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis()), (last, now) -> Math.max(last + 1, now));
    }

    /** Puts this clock's reading in front of a message. */
    byte[] stamp(byte[] message) {
        return ByteBuffer.allocate(Long.BYTES + message.length)
                .putLong(tick())
                .put(message)
                .array();
    }

    /** Takes in the reading in front of a message, and returns the message. */
    byte[] receive(byte[] stamped) {
        latest.accumulateAndGet(ByteBuffer.wrap(stamped).getLong(), Math::max);
        return Arrays.copyOfRange(stamped, Long.BYTES, stamped.length);
    }
}
