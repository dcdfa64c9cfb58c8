package io.clusterboost.jdbc.internal.columns;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * How to read a column of which the driver's own getter would lose something.
 *
 * @param expression what to select for it; null for the column itself
 * @param type what the getter gives, apart from the column's {@link OtherValues}
 */
public record ExactRead(@Nullable String expression, Class<?> type, Getter getter) {

    /** Takes the value from the current row. */
    @FunctionalInterface
    public interface Getter {
        @Nullable
        Object from(ResultSet row, int at) throws SQLException;
    }
}
