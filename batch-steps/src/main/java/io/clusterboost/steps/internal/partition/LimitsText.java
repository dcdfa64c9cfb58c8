package io.clusterboost.steps.internal.partition;

import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.steps.Limits;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@link Limits} as they are stored. */
public final class LimitsText {

    private static final String RATE = "rate";
    private static final String PARTITIONS = "partitions";
    private static final String CALLS = "calls";
    private static final String CALL_RATE = "call-rate";

    private LimitsText() {}

    public static String encode(Limits limits) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        values.put(RATE, limits.rowsPerSecond());
        values.put(PARTITIONS, limits.maxPartitions());
        values.put(CALLS, limits.maxCalls());
        values.put(CALL_RATE, limits.callsPerSecond());
        return StoredText.encode(values);
    }

    public static Limits decode(@Nullable String text) {
        Map<String, Double> values = StoredText.decode(text, Double::valueOf);
        Double partitions = values.get(PARTITIONS);
        Double calls = values.get(CALLS);
        return new Limits(
                values.get(RATE),
                partitions == null ? null : partitions.intValue(),
                calls == null ? null : calls.intValue(),
                values.get(CALL_RATE));
    }
}
