package io.clusterboost.steps;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Conversions;
import io.clusterboost.mapping.Getters;
import io.clusterboost.mapping.Names;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Batch;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.DataErrors;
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
 */
record Evidence(List<String> sensitive) {

    private static final int LONGEST_TEXT = 1000;

    Reject of(Batch<?> batch, int index, BadRow bad) {
        String reason = sensitive.isEmpty() ? bad.reason() : bad.problem();
        // In a malformed row a sensitive value may stand under any column.
        Map<String, @Nullable String> row =
                bad.column() == null && !sensitive.isEmpty() ? Map.of() : rowAt(batch, index);
        return reject(
                Reject.Stage.READ,
                batch.placeOf(index),
                bad.column() == null ? reason : "column " + bad.column() + ": " + reason,
                row);
    }

    Reject of(Batch<?> batch, int index, Reject.Stage stage, Exception failure) {
        Throwable telling =
                failure instanceof BadDataException ? failure : NestedExceptionUtils.getMostSpecificCause(failure);
        String reason = Objects.requireNonNullElse(
                telling.getMessage(), telling.getClass().getSimpleName());
        return reject(
                stage,
                batch.placeOf(index),
                sensitive.isEmpty() ? reason : withoutValues(failure),
                rowAt(batch, index));
    }

    /** A failure that ends the step, without the database's quotation of the row if that may hold a secret. */
    RuntimeException withoutSecrets(RuntimeException failure) {
        if (sensitive.isEmpty() || !(failure instanceof BadItemException || DataErrors.isAboutData(failure))) {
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

    private Reject reject(Reject.Stage stage, String fullPlace, String reason, Map<String, @Nullable String> fullRow) {
        Map<String, @Nullable String> row = new LinkedHashMap<>(fullRow);
        String place = fullPlace;
        for (String name : sensitive) {
            boolean removed = row.keySet().removeIf(column -> Names.key(column).equals(Names.key(name)));
            if (!removed && !fullRow.isEmpty()) {
                throw new BadDataException(
                        "The sensitive column " + name + " is not among the input's: " + fullRow.keySet());
            }
            // A row's key is spelled "column = value".
            if (Names.key(place).contains(Names.key(name) + "=")) {
                place = place.substring(0, place.indexOf('=')) + "= ...";
            }
        }
        return new Reject(stage, storable(place), storable(reason), row);
    }

    private static Map<String, @Nullable String> rowAt(Batch<?> batch, int index) {
        Map<String, @Nullable String> row = new LinkedHashMap<>(batch.fieldsOf(index));
        Object item = batch.items().get(index);
        if (row.isEmpty() && item != null) {
            addProperties(item, row);
        }
        return row;
    }

    private static void addProperties(Object item, Map<String, @Nullable String> row) {
        if (item instanceof Map<?, ?> map) {
            map.forEach((name, value) -> row.put(String.valueOf(name), text(value)));
        } else if (BeanUtils.isSimpleProperty(item.getClass())) {
            row.put("value", text(item));
        } else {
            Getters.of(item.getClass()).stream()
                    .filter(getter -> !getter.computed())
                    .forEach(getter -> row.put(getter.name(), text(getter.from(item))));
        }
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
