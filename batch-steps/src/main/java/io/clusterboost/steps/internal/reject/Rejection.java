package io.clusterboost.steps.internal.reject;

import io.clusterboost.steps.Reject;
import java.util.List;

/**
 * One item that is to be set aside.
 *
 * @param rows one, or for a group one for each of its rows
 * @param announcement tells the listeners
 */
public record Rejection(List<Reject> rows, Runnable announcement) {

    public String summary() {
        return first().place() + ": " + first().reason();
    }

    public Reject first() {
        return rows.get(0);
    }
}
