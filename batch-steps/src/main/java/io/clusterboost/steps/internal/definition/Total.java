package io.clusterboost.steps.internal.definition;

import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A count or a sum that a step keeps.
 *
 * @param afterStages how many stages the items have passed when it looks at them
 * @param amount what one item adds; null for nothing
 */
public record Total(String name, boolean isCount, int afterStages, Function<Object, @Nullable Number> amount) {

    /** A count is a {@code Long} to the steps that follow. */
    public Object valueIn(Map<String, BigDecimal> totals) {
        BigDecimal value = totals.getOrDefault(name, BigDecimal.ZERO);
        return isCount ? (Object) value.longValueExact() : value;
    }
}
