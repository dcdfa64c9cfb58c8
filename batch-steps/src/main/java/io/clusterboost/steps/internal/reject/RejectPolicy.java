package io.clusterboost.steps.internal.reject;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.steps.internal.stage.CallFailure;
import io.clusterboost.writers.BadItemException;
import java.util.List;
import org.springframework.batch.infrastructure.item.validator.ValidationException;
import org.springframework.util.Assert;

/**
 * Decides which failures are a row's own fault, and how many such rows a step bears.
 *
 * @param types the user's own exceptions that mean bad data
 * @param sensitive columns of the input whose values are never shown or stored
 */
public record RejectPolicy(long limit, List<Class<? extends Exception>> types, List<String> sensitive) {

    public static long requireValid(long limit, String stepName) {
        Assert.isTrue(limit >= 0, () -> "The reject limit of step '%s' must not be negative".formatted(stepName));
        return limit;
    }

    public boolean screens() {
        return limit > 0 || !sensitive.isEmpty();
    }

    public boolean blamesRowInStage(Exception failure) {
        return (failure instanceof BadDataException || failure instanceof ValidationException || isListed(failure))
                && !(failure instanceof CallFailure)
                && !SqlErrors.isTransient(failure);
    }

    /** A writer's plain {@link BadDataException} is about names, such as a missing column, and would hit every row. */
    public boolean blamesRowInWriter(Exception failure) {
        boolean data = failure instanceof BadDataException
                ? failure instanceof BadItemException
                : SqlErrors.isAboutData(failure) || isListed(failure);
        return data && !SqlErrors.isTransient(failure);
    }

    /** The failure of a step that has set this many rows aside, of which the given one is the last. */
    public BadDataException exceeded(String last) {
        return new BadDataException(limit == 0 ? last : "More than " + limit + " rows were rejected. " + last);
    }

    private boolean isListed(Exception failure) {
        return types.stream().anyMatch(type -> type.isInstance(failure));
    }
}
