package io.clusterboost.writers.internal.route;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Set;

/**
 * Tells whether MariaDB stores the same from its binary bulk protocol as from a statement's text. In binary a year
 * wraps around, and a floating-point number or a time is spelled differently in a column of another type.
 */
final class BulkValues {

    private static final Set<Class<?>> EXACT_IN_ANY_COLUMN =
            Set.of(String.class, Long.class, Integer.class, Short.class, BigDecimal.class);
    private static final int LAST_YEAR = 9999;

    private BulkValues() {}

    static boolean areExact(List<BoundColumn> fields, ChunkRows rows) {
        for (BoundColumn field : fields) {
            Class<?> type = field.column().javaType();
            boolean untyped = type == Object.class;
            for (int index = rows.from();
                    (untyped || Temporal.class.isAssignableFrom(type)) && index < rows.to();
                    index++) {
                try {
                    Object value = field.valueOf(rows.item(index));
                    if (value != null
                            && !(untyped ? EXACT_IN_ANY_COLUMN.contains(value.getClass()) : hasPlainYear(value))) {
                        return false;
                    }
                } catch (BadValueException misfit) {
                    throw field.refusal(index, misfit);
                }
            }
        }
        return true;
    }

    private static boolean hasPlainYear(Object value) {
        if (value instanceof String) {
            return true;
        }
        int year = value instanceof LocalDateTime time
                ? time.getYear()
                : value instanceof LocalDate date ? date.getYear() : -1;
        return year > 0 && year <= LAST_YEAR;
    }
}
