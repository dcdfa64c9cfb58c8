package io.clusterboost.readers;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row that could not become an item.
 *
 * @param column the input's name for the column at fault; null if the row as a whole is
 * @param reason what is wrong, which may quote the value
 * @param problem what is wrong, quoting no value
 * @param remains what could be read all the same: a map of values by column, or for a group an item or such a map for
 *     each row. It is empty where no value is certain, as in a row with too many fields.
 */
public record BadRow(String place, @Nullable String column, String reason, String problem, List<?> remains) {

    /** For a row of which nothing could be read. */
    public BadRow(String place, @Nullable String column, String reason, String problem) {
        this(place, column, reason, problem, List.of());
    }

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

    public BadRow withRemains(List<?> rows) {
        return new BadRow(place, column, reason, problem, rows);
    }

    public BadDataException toException() {
        return new BadDataException(place + (column == null ? "" : ", column " + column) + ": " + reason);
    }
}
