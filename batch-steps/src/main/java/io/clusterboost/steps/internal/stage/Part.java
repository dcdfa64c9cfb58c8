package io.clusterboost.steps.internal.stage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the items that a row has become.
 *
 * @param path its index among the outputs of each stage that can give several, such as {@code /2/0}. Filtering another
 *     item out does not change it.
 */
public record Part(Object value, String path) {

    /** Adds what a stage made of this item, unless that is null. */
    public void addResult(@Nullable Object result, boolean many, List<Part> outputs) {
        if (result != null && many) {
            int index = 0;
            for (Object output : (Iterable<?>) result) {
                if (output != null) {
                    outputs.add(new Part(output, path + "/" + index));
                }
                index++;
            }
        } else if (result != null) {
            outputs.add(new Part(result, path));
        }
    }
}
