package io.clusterboost.steps.internal.stage;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has become of one row of the input. Immutable, so that a stage that fails leaves it as it was.
 *
 * @param passed the number of stages behind it
 * @param parts empty if it is filtered out or rejected
 * @param amounts what it adds to each of the step's totals
 * @param rejection why a stage has refused it without touching the chunk's transaction
 */
public record Row(
        int passed,
        List<Part> parts,
        List<@Nullable Number> amounts,
        @Nullable Exception rejection) {}
