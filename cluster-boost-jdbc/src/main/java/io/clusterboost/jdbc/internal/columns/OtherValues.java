package io.clusterboost.jdbc.internal.columns;

import java.time.OffsetDateTime;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that a column holds although its Java type has none like them. Most travel as the database's text. */
public enum OtherValues implements Predicate<Object> {
    NONE(null),
    END_OF_DAY("24:00(:00(\\.0+)?)?"),
    END_OF_DAY_WITH_OFFSET("24:00(:00(\\.0+)?)?[-+][\\d:]+"),
    /** Those of a boolean that is a small number. They come as an {@code Integer}. */
    SMALL_NUMBERS("-[1-9]\\d{0,2}|[2-9]|[1-9]\\d\\d?"),
    /** Dates whose month or day is zero. */
    ZERO_DATES("\\d{4}-(00-\\d\\d|\\d\\d-00)( \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?)?"),
    /** Those of a column that shows local times and stores instants, which come as an {@code OffsetDateTime}. */
    INSTANTS("0000-00-00( 00:00:00(\\.0+)?)?");

    private final @Nullable Pattern spelling;

    OtherValues(@Nullable String spelling) {
        this.spelling = spelling == null ? null : Pattern.compile(spelling);
    }

    @Override
    public boolean test(Object value) {
        if (value instanceof Integer number) {
            return this == SMALL_NUMBERS && number != 0 && number != 1;
        }
        if (value instanceof OffsetDateTime) {
            return this == INSTANTS;
        }
        return spelling != null
                && value instanceof String text
                && spelling.matcher(text).matches();
    }
}
