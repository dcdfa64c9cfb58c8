package io.clusterboost.readers;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row that could not become an item.
 *
 * @param column the input's name for the column at fault; null if the row as a whole is
 * @param reason what is wrong, which may quote the value
 * @param problem what is wrong, quoting no value
 */
public record BadRow(String place, @Nullable String column, String reason, String problem) {

    public static BadRow of(String place, @Nullable String column, BadDataException fault) {
        String reason = Objects.requireNonNull(fault.getMessage());
        String problem = fault instanceof BadValueException value ? "the value " + value.problem() : reason;
        // Text from elsewhere, such as a driver or a user's constructor, may quote anything.
        return new BadRow(place, column, reason, fault.getCause() == null ? problem : "the row's data was refused");
    }

    /** For what a user's constructor, mapper or validation threw. */
    public static BadRow refused(String place, BadDataException refusal) {
        return of(place, null, new BadDataException(String.valueOf(refusal.getMessage()), refusal));
    }

    public BadDataException toException() {
        return new BadDataException(place + (column == null ? "" : ", column " + column) + ": " + reason);
    }
}
