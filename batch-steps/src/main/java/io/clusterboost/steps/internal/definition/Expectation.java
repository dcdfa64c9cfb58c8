package io.clusterboost.steps.internal.definition;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.Totals;
import java.util.function.Predicate;

/** A condition that a step's totals must meet, in the user's words and as a test. */
public record Expectation(String description, Predicate<Totals> condition) {

    public void check(String step, Totals totals) {
        if (!condition.test(totals)) {
            throw new BadDataException("Step '%s' expected that %s. It read %d rows, wrote %d and rejected %d.%s"
                    .formatted(
                            step,
                            description,
                            totals.read(),
                            totals.written(),
                            totals.rejected(),
                            totals.named().isEmpty() ? "" : " Its totals are " + totals.named() + "."));
        }
    }
}
