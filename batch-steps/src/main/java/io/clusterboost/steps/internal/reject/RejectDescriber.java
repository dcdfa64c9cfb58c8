package io.clusterboost.steps.internal.reject;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Framed;
import io.clusterboost.readers.Page;
import io.clusterboost.steps.Reject;
import io.clusterboost.writers.BadItemException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.ObjectUtils;
import org.springframework.util.StringUtils;

/**
 * Describes a bad row. Where any column is sensitive a reason quotes no value at all, since a processor may move a
 * value to another column and a database may quote the whole row.
 *
 * @param wholeRows false where a reject holds only its key
 */
public record RejectDescriber(List<String> sensitive, boolean wholeRows) {

    private static final int LONGEST_TEXT = 1000;

    public List<Reject> of(Page<?> batch, int index, BadRow bad) {
        String reason = sensitive.isEmpty() ? bad.reason() : bad.problem();
        // In a malformed row a sensitive value may stand under any column.
        List<Map<String, @Nullable String>> rows =
                bad.column() == null && !sensitive.isEmpty() ? List.of(Map.of()) : rowsAt(batch, index);
        return rejects(
                Reject.Stage.READ,
                bad.place(),
                bad.column() == null ? reason : "column " + bad.column() + ": " + reason,
                rows);
    }

    public List<Reject> of(Page<?> batch, int index, Reject.Stage stage, Exception failure) {
        Throwable telling =
                failure instanceof BadDataException ? failure : NestedExceptionUtils.getMostSpecificCause(failure);
        String reason = Objects.requireNonNullElse(
                telling.getMessage(), telling.getClass().getSimpleName());
        return rejects(
                stage,
                batch.placeOf(index),
                sensitive.isEmpty() ? reason : withoutValues(failure),
                rowsAt(batch, index));
    }

    /** The values of a bad item's rows as the source understood them, which a file's own spelling does not tell. */
    public List<Map<String, @Nullable String>> valuesOf(Page<?> batch, int index) {
        BadRow bad = batch.badRows().get(index);
        // The getters of an entity may run queries, and its key is all that its page tells.
        List<?> rows = bad != null
                ? bad.remains()
                : wholeRows ? membersOf(batch.items().get(index)) : batch.rowsOf(index);
        return rows.stream()
                .map(row -> properties(row instanceof Framed<?, ?, ?> framed ? framed.row() : row))
                .map(this::withoutSensitive)
                .toList();
    }

    private Map<String, @Nullable String> withoutSensitive(Map<String, @Nullable String> row) {
        sensitive.forEach(name -> remove(name, row));
        return row;
    }

    private static boolean remove(String name, Map<String, @Nullable String> row) {
        return row.keySet().removeIf(column -> ColumnNames.key(column).equals(ColumnNames.key(name)));
    }

    /** A failure that ends the step, without the database's quotation of the row if that may hold a secret. */
    public RuntimeException withoutSecrets(RuntimeException failure) {
        if (sensitive.isEmpty() || !(failure instanceof BadItemException || SqlErrors.isAboutData(failure))) {
            return failure;
        }
        boolean aboutNames = failure.getClass() == BadDataException.class;
        return new BadDataException(aboutNames ? String.valueOf(failure.getMessage()) : withoutValues(failure));
    }

    private static String withoutValues(Exception failure) {
        if (failure instanceof BadItemException item) {
            return item.problem();
        }
        return failure instanceof BadValueException value
                ? "a value " + value.problem()
                : failure.getClass().getSimpleName();
    }

    private List<Reject> rejects(
            Reject.Stage stage, String place, String reason, List<Map<String, @Nullable String>> rows) {
        return rows.stream().map(row -> reject(stage, place, reason, row)).toList();
    }

    private Reject reject(Reject.Stage stage, String fullPlace, String reason, Map<String, @Nullable String> fullRow) {
        Map<String, @Nullable String> row = new LinkedHashMap<>(fullRow);
        String place = fullPlace;
        for (String name : sensitive) {
            if (!remove(name, row) && !fullRow.isEmpty() && wholeRows) {
                throw new BadDataException(
                        "The sensitive column " + name + " is not among the input's: " + fullRow.keySet());
            }
            // A row's key is spelled "column = value".
            if (ColumnNames.key(place).contains(ColumnNames.key(name) + "=")) {
                place = place.substring(0, place.indexOf('=')) + "= ...";
            }
        }
        return new Reject(stage, storable(place), storable(reason), row);
    }

    /** One row, or those of a group. */
    private static List<Map<String, @Nullable String>> rowsAt(Page<?> batch, int index) {
        List<Map<String, @Nullable String>> written = batch.rowsOf(index);
        Object item = batch.items().get(index);
        if (item == null || !written.get(0).isEmpty()) {
            return written;
        }
        return membersOf(item).stream().map(RejectDescriber::properties).toList();
    }

    private static List<?> membersOf(Object item) {
        return item instanceof List<?> group && !group.isEmpty() ? group : List.of(item);
    }

    private static Map<String, @Nullable String> properties(Object item) {
        Map<String, @Nullable String> row = new LinkedHashMap<>();
        if (item instanceof Map<?, ?> map) {
            map.forEach((name, value) -> row.put(String.valueOf(name), text(value)));
        } else if (BeanUtils.isSimpleProperty(item.getClass())) {
            row.put("value", text(item));
        } else {
            Getters.of(item.getClass()).stream()
                    .filter(getter -> !getter.computed())
                    .forEach(getter -> row.put(getter.name(), text(getter.from(item))));
        }
        return row;
    }

    private static @Nullable String text(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value == null
                ? null
                : Conversions.find(value.getClass(), String.class)
                        .map(conversion -> (String) conversion.apply(value))
                        .orElseGet(() -> ObjectUtils.nullSafeToString(value));
    }

    /** On one line, and without the NUL that PostgreSQL would refuse. */
    private static String storable(String text) {
        return StringUtils.truncate(text, LONGEST_TEXT).replaceAll("[\\p{Cc}\\p{Cs}]+", " ");
    }
}
