package io.clusterboost.writers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Conversion;
import io.clusterboost.mapping.Conversions;
import io.clusterboost.mapping.Getter;
import io.clusterboost.mapping.Getters;
import io.clusterboost.mapping.Names;
import java.nio.charset.CharsetEncoder;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells items as the lines of a CSV file. Thread-safe. */
final class CsvLines {

    private static final int FIELD_BYTES = 12;

    private static final Conversion TO_TEXT = Conversions.between(Object.class, String.class);

    private final CsvSettings settings;
    private final List<String> names;
    private final Getter[] getters;

    CsvLines(CsvSettings settings) {
        this.settings = settings;
        List<Getter> all = settings.holdsMaps() ? Getters.ofKeys(settings.columns) : Getters.of(settings.type);
        List<String> known = all.stream().map(Getter::name).toList();
        this.names = settings.columns.isEmpty() ? known : settings.columns;
        if (names.isEmpty()) {
            throw new BadDataException("Name the columns of " + settings.file.getFileName() + " with columns(...).");
        }
        this.getters = names.stream()
                .map(name -> {
                    int index = Names.indexOf(name, known);
                    if (index < 0) {
                        throw new BadDataException("The items have no " + name + " to export, only " + known + ".");
                    }
                    return all.get(index);
                })
                .toArray(Getter[]::new);
    }

    byte[] header() {
        return settings.header ? record(names) : new byte[0];
    }

    byte[] record(List<?> values) {
        CsvBuffer out = new CsvBuffer(settings.separator, FIELD_BYTES * values.size());
        CharsetEncoder limited = limitedEncoder();
        for (int column = 0; column < values.size(); column++) {
            put(values.get(column), column, values.size(), limited, out);
        }
        return out.in(settings.charset);
    }

    byte[] rows(List<?> items) {
        CsvBuffer out = new CsvBuffer(settings.separator, FIELD_BYTES * getters.length * items.size());
        CharsetEncoder limited = limitedEncoder();
        for (int index = 0; index < items.size(); index++) {
            Object item = items.get(index);
            for (int column = 0; column < getters.length; column++) {
                try {
                    put(valueOf(item, getters[column]), column, getters.length, limited, out);
                } catch (BadValueException misfit) {
                    throw BadItemException.of(index, names.get(column), misfit, misfit);
                }
            }
        }
        return out.in(settings.charset);
    }

    /** Null if the charset has every character. */
    private @Nullable CharsetEncoder limitedEncoder() {
        return settings.charset.contains(UTF_8) ? null : settings.charset.newEncoder();
    }

    private static @Nullable Object valueOf(Object item, Getter getter) {
        Object value = getter.from(item);
        if (value == null && item instanceof Map<?, ?> map && !map.containsKey(getter.name())) {
            throw new BadDataException("The items have no " + getter.name() + " to export, only " + map.keySet() + ".");
        }
        return value;
    }

    /** Puts a field, and what follows it. */
    private void put(@Nullable Object value, int column, int columns, @Nullable CharsetEncoder limited, CsvBuffer out) {
        if (value != null && !out.putQuickly(value)) {
            String text = text(value);
            if (limited != null && !limited.canEncode(text)) {
                throw new BadValueException(text, "has a character that " + settings.charset + " lacks");
            }
            out.putText(text);
        } else if (value == null && columns == 1) {
            // An empty line would be taken for no row at all.
            out.putText("");
        }
        boolean last = column == columns - 1;
        if (last && settings.crlf) {
            out.put('\r');
        }
        out.put(last ? '\n' : settings.separator);
    }

    private String text(Object value) {
        String text;
        if (value instanceof String plain) {
            text = plain;
        } else if (value instanceof Number || value instanceof TemporalAccessor) {
            return (String) TO_TEXT.apply(value);
        } else if (value instanceof byte[] bytes) {
            text = "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof Object[] || value instanceof Collection<?>) {
            text = ArrayLiteral.of(DriverValues.of(value));
        } else {
            text = (String) TO_TEXT.apply(value);
        }
        return settings.guarded && CsvExport.isFormula(text) ? "'" + text : text;
    }
}
