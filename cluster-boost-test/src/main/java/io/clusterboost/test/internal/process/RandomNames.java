package io.clusterboost.test.internal.process;

import java.util.UUID;

/** Makes names and passwords that need no quoting. */
public final class RandomNames {

    private RandomNames() {}

    public static String random(String prefix) {
        return prefix + Long.toUnsignedString(UUID.randomUUID().getLeastSignificantBits(), Character.MAX_RADIX);
    }
}
