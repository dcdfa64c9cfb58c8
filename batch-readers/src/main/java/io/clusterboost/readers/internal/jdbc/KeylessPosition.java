package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.mapping.internal.text.StoredText;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/**
 * Stands in for a key where rows have none: how many have gone by, and a hash of their values in order. A count alone
 * would pass over other rows once the result has changed, as it does when the writer changes the filtered column.
 */
final class KeylessPosition {

    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** The place after a row. */
    record Mark(long rows, long hash) {

        static Mark at(String position) {
            List<String> tokens = StoredText.split(position);
            return new Mark(Long.parseLong(tokens.get(0)), Long.parseLong(tokens.get(1)));
        }

        String position() {
            return StoredText.join(List.of(Long.toString(rows), Long.toString(hash)));
        }
    }

    private long hash;

    /** Takes a value as {@code ResultColumn} reads it, whose hash is the same in every JVM. */
    void add(@Nullable Object value) {
        hash = (Long.rotateLeft(hash, Integer.SIZE) + ObjectUtils.nullSafeHashCode(value) + 1) * MIXER;
    }

    Mark after(long rows) {
        return new Mark(rows, hash);
    }
}
