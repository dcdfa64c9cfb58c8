package io.clusterboost.test;

import java.util.UUID;

/** Makes names and passwords that need no quoting. */
final class Names {

    private Names() {}

    static String random(String prefix) {
        return prefix + Long.toUnsignedString(UUID.randomUUID().getLeastSignificantBits(), Character.MAX_RADIX);
    }
}
