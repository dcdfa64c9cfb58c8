package io.clusterboost.steps.internal.reject;

import io.clusterboost.steps.Reject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One item that is to be set aside.
 *
 * @param rows one, or for a group one for each of its rows
 * @param values for each of the rows, what the source made of it; empty unless a sink will ask
 * @param announcement tells the listeners
 */
public record Rejection(List<Reject> rows, List<Map<String, @Nullable String>> values, Runnable announcement) {

    Map<String, @Nullable String> valuesOf(int member) {
        return member < values.size() ? values.get(member) : Map.of();
    }

    public String summary() {
        return first().place() + ": " + first().reason();
    }

    public Reject first() {
        return rows.get(0);
    }
}
