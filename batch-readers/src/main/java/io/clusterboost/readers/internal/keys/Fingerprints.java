package io.clusterboost.readers.internal.keys;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import java.util.concurrent.atomic.AtomicLongArray;

/** A set of numbers with a fixed capacity, which may have an eighth of the heap. Thread-safe. */
public final class Fingerprints {

    /** A slot takes eight bytes, a third of them stay empty, and each number has a byte of small ones. */
    public static final long MOST = Math.min(1 << 29, Runtime.getRuntime().maxMemory() / 8 / 13);

    private final AtomicLongArray slots;

    /** A bit for each small number. Most keys are such, and their bits stay in the processor's cache. */
    private final AtomicLongArray small;

    /** The caller adds at most a few more than this. */
    public Fingerprints(long capacity) {
        slots = new AtomicLongArray(Math.toIntExact(capacity + capacity / 2 + 1024));
        small = new AtomicLongArray(Math.toIntExact(capacity / Long.BYTES + 1));
    }

    /** False if it was there. */
    public boolean add(long fingerprint) {
        if (isSmall(fingerprint)) {
            long bit = 1L << fingerprint;
            return (small.getAndAccumulate(wordOf(fingerprint), bit, (bits, more) -> bits | more) & bit) == 0;
        }
        for (int at = home(fingerprint); ; at = next(at)) {
            long found = slots.compareAndExchange(at, 0, fingerprint);
            if (found == 0 || found == fingerprint) {
                return found == 0;
            }
        }
    }

    public boolean contains(long fingerprint) {
        if (isSmall(fingerprint)) {
            return (small.get(wordOf(fingerprint)) & (1L << fingerprint)) != 0;
        }
        int at = home(fingerprint);
        while (slots.get(at) != 0 && slots.get(at) != fingerprint) {
            at = next(at);
        }
        return slots.get(at) == fingerprint;
    }

    /** Zero is among them, so it can mark an empty slot. */
    private boolean isSmall(long fingerprint) {
        return fingerprint >= 0 && fingerprint / Long.SIZE < small.length();
    }

    private static int wordOf(long fingerprint) {
        return (int) (fingerprint / Long.SIZE);
    }

    private int home(long fingerprint) {
        return (int) (((KeyColumn.mix(fingerprint) >>> 32) * slots.length()) >>> 32);
    }

    private int next(int at) {
        return at + 1 == slots.length() ? 0 : at + 1;
    }
}
