package io.clusterboost.steps;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row that a step set aside.
 *
 * @param place the file and line, or the table and key
 * @param row the input by column, without its sensitive columns; empty where a database row could not be read
 */
public record Reject(Stage stage, String place, String reason, Map<String, @Nullable String> row) {

    /** Where the row was refused. */
    public enum Stage {
        READ,
        PROCESS,
        WRITE
    }
}
