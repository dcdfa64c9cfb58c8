package io.clusterboost.steps;

import java.math.BigDecimal;
import java.util.Map;

/**
 * What a step has done over all its nodes and restarts, for its {@link ParallelStepBuilder#expect expectations}.
 *
 * @param read the rows taken from the input, rejected ones too
 * @param named the step's counts and sums
 * @param job has what the totals may be compared with, such as a parameter or an earlier step's total
 */
public record Totals(long read, long written, long rejected, Map<String, BigDecimal> named, JobValues job) {

    public long count(String name) {
        return sum(name).longValueExact();
    }

    /** Compare it with {@code compareTo}, since its scale follows the input's. */
    public BigDecimal sum(String name) {
        BigDecimal total = named.get(name);
        if (total == null) {
            throw new IllegalArgumentException(
                    "The step has no total named '%s'. It has %s.".formatted(name, named.keySet()));
        }
        return total;
    }
}
