package io.clusterboost.steps;

import java.util.List;

/**
 * One item that is to be set aside.
 *
 * @param rows one, or for a group one for each of its rows
 * @param announcement tells the listeners
 */
record Rejection(List<Reject> rows, Runnable announcement) {

    String summary() {
        return first().place() + ": " + first().reason();
    }

    Reject first() {
        return rows.get(0);
    }
}
