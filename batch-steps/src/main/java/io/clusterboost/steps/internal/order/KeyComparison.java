package io.clusterboost.steps.internal.order;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.readers.Page;
import io.clusterboost.writers.internal.effects.Footprint;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares one key of each written row with the source's columns that it should have come from. Not thread-safe. */
final class KeyComparison {

    private final Order.Purpose purpose;
    private final Footprint footprint;
    private final List<Function<Object, @Nullable Object>> all = new ArrayList<>();
    private final List<KeyColumn> allColumns;

    // Only the columns that have a source.
    private final List<KeyColumn> columns = new ArrayList<>();
    private final List<String> sources = new ArrayList<>();
    private final List<Function<Object, @Nullable Object>> written = new ArrayList<>();

    KeyComparison(Order.CarriedKey key, Footprint footprint, List<KeyColumn> allColumns) {
        this.purpose = key.purpose();
        this.footprint = footprint;
        this.allColumns = allColumns;
        for (KeyColumn column : allColumns) {
            all.add(footprint.values(column.name()));
            String source = key.from().get(column.name());
            if (source != null) {
                columns.add(column);
                sources.add(source);
                written.add(footprint.values(column.name()));
            }
        }
    }

    Footprint footprint() {
        return footprint;
    }

    boolean guardsOwnSource() {
        return purpose.guardsOwnSource();
    }

    /** The source's columns that it needs to see. */
    List<String> sources() {
        return sources;
    }

    String names() {
        return allColumns.stream().map(KeyColumn::name).collect(Collectors.joining(", ", "(", ")"));
    }

    /** Whether the row has the key of the source's row, or one that can meet no other. */
    boolean holds(Object row, Page<?> batch, int index) {
        return (!columns.isEmpty() && isCarried(row, batch, index)) || meetsNone(row);
    }

    private boolean isCarried(Object row, Page<?> batch, int index) {
        for (int at = 0; at < columns.size(); at++) {
            KeyColumn column = columns.get(at);
            Object given = written.get(at).apply(row);
            Object read = batch.valueOf(index, sources.get(at));
            if (given == null || read == null) {
                return false;
            }
            if ((given instanceof Long || given instanceof Integer) && given.equals(read)) {
                // The commonest key is stored as it is, or refused.
                continue;
            }
            Object value = column.fitting().apply(given);
            if (value == null
                    || !column.equality().holds(value)
                    || !(given.equals(read) || areEqual(value, column.fitting().apply(read)))) {
                return false;
            }
        }
        return true;
    }

    private static boolean areEqual(Object one, @Nullable Object other) {
        if (one instanceof BigDecimal number && other instanceof BigDecimal same) {
            return number.compareTo(same) == 0;
        }
        return (one instanceof OffsetDateTime time && other instanceof OffsetDateTime same)
                ? time.isEqual(same)
                : Objects.deepEquals(one, other);
    }

    /** Whether the row leaves its key to the database, or will be refused for it. */
    boolean meetsNone(Object row) {
        for (int at = 0; at < all.size(); at++) {
            KeyColumn column = allColumns.get(at);
            Object value = all.get(at).apply(row);
            boolean alone = value == null
                    ? column.nullIsDistinct()
                            && (purpose != Order.Purpose.STAYS
                                    || column.equality().column().required())
                    : column.fitting().apply(value) == null;
            if (alone) {
                return true;
            }
        }
        return false;
    }

    /** Empty if it cannot be told which keys the row's key equals. */
    OptionalLong fingerprintOf(Object row) {
        return fingerprint(at -> written.get(at).apply(row));
    }

    OptionalLong fingerprintOf(Page<?> batch, int index) {
        return fingerprint(at -> batch.valueOf(index, sources.get(at)));
    }

    private OptionalLong fingerprint(IntFunction<@Nullable Object> values) {
        @Nullable Object[] fitted = new Object[columns.size()];
        for (int at = 0; at < fitted.length; at++) {
            Object value = values.apply(at);
            fitted[at] = value == null ? null : columns.get(at).fitting().apply(value);
        }
        return KeyColumn.fingerprint(columns, fitted);
    }
}
