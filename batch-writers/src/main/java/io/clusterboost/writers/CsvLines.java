package io.clusterboost.writers;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Conversion;
import io.clusterboost.mapping.Conversions;
import io.clusterboost.mapping.Getter;
import io.clusterboost.mapping.Getters;
import io.clusterboost.mapping.Names;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharsetEncoder;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FastByteArrayOutputStream;

/** Spells items as the lines of a CSV file. Thread-safe. */
final class CsvLines {

    /** A spreadsheet set to another separator would begin a new field, and perhaps a formula, within unquoted text. */
    private static final QuoteStrategy QUOTING = new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int field) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int field, String value) {
            return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0 || value.indexOf(',') >= 0;
        }
    };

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
        List<@Nullable String> texts = new ArrayList<>();
        values.forEach(value -> texts.add(text(value)));
        return write(csv -> csv.writeRecord(texts));
    }

    byte[] rows(List<?> items) {
        @Nullable String[] texts = new String[getters.length];
        CharsetEncoder limited = settings.charset.contains(UTF_8) ? null : settings.charset.newEncoder();
        return write(csv -> {
            for (int index = 0; index < items.size(); index++) {
                for (int column = 0; column < texts.length; column++) {
                    try {
                        texts[column] = field(items.get(index), getters[column], limited);
                    } catch (BadValueException misfit) {
                        throw BadItemException.of(index, names.get(column), misfit, misfit);
                    }
                }
                csv.writeRecord(texts);
            }
        });
    }

    private @Nullable String field(Object item, Getter getter, @Nullable CharsetEncoder limited) {
        Object value = getter.from(item);
        if (value == null && item instanceof Map<?, ?> map && !map.containsKey(getter.name())) {
            throw new BadDataException("The items have no " + getter.name() + " to export, only " + map.keySet() + ".");
        }
        String text = text(value);
        if (text != null && limited != null && !limited.canEncode(text)) {
            throw new BadValueException(text, "has a character that " + settings.charset + " lacks");
        }
        // An empty line would be taken for no row at all.
        return text == null && getters.length == 1 ? "" : text;
    }

    private @Nullable String text(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (value instanceof Long || value instanceof Integer) {
            return value.toString();
        }
        if (value instanceof Number || value instanceof TemporalAccessor) {
            return (String) TO_TEXT.apply(value);
        }
        String text;
        if (value instanceof String plain) {
            text = plain;
        } else if (value instanceof byte[] bytes) {
            text = "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof Object[] || value instanceof Collection<?>) {
            text = ArrayLiteral.of(DriverValues.of(value));
        } else {
            text = (String) TO_TEXT.apply(value);
        }
        Fitting.requireWellFormed(text);
        return settings.guarded && CsvExport.isFormula(text) ? "'" + text : text;
    }

    private byte[] write(Consumer<CsvWriter> records) {
        FastByteArrayOutputStream bytes = new FastByteArrayOutputStream();
        try (CsvWriter csv = CsvWriter.builder()
                .fieldSeparator(settings.separator)
                .lineDelimiter(settings.lineEnd)
                .quoteStrategy(QUOTING)
                .build(new OutputStreamWriter(bytes, settings.charset.newEncoder()))) {
            records.accept(csv);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArrayUnsafe();
    }
}
