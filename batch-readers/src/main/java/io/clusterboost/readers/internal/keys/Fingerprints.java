package io.clusterboost.readers.internal.keys;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;

/** A set of numbers with a fixed capacity, which may have an eighth of the heap. Thread-safe. */
public final class Fingerprints {

    /** A slot takes eight bytes, and a third of them stay empty. */
    public static final long MOST = Math.min(1 << 29, Runtime.getRuntime().maxMemory() / 8 / 12);

    private final AtomicLongArray slots;

    /** Zero marks an empty slot. */
    private final AtomicBoolean hasZero = new AtomicBoolean();

    /** The caller adds at most a few more than this. */
    public Fingerprints(long capacity) {
        slots = new AtomicLongArray(Math.toIntExact(capacity + capacity / 2 + 1024));
    }

    /** False if it was there. */
    public boolean add(long fingerprint) {
        if (fingerprint == 0) {
            return !hasZero.getAndSet(true);
        }
        for (int at = home(fingerprint); ; at = next(at)) {
            long found = slots.compareAndExchange(at, 0, fingerprint);
            if (found == 0 || found == fingerprint) {
                return found == 0;
            }
        }
    }

    public boolean contains(long fingerprint) {
        if (fingerprint == 0) {
            return hasZero.get();
        }
        int at = home(fingerprint);
        while (slots.get(at) != 0 && slots.get(at) != fingerprint) {
            at = next(at);
        }
        return slots.get(at) == fingerprint;
    }

    private int home(long fingerprint) {
        return (int) (((KeyColumn.mix(fingerprint) >>> 32) * slots.length()) >>> 32);
    }

    private int next(int at) {
        return at + 1 == slots.length() ? 0 : at + 1;
    }
}
