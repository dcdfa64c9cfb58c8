package io.clusterboost.writers.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.convert.DriverValues;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.mapping.internal.shape.Getters;
import io.clusterboost.mapping.internal.shape.RowMap;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.CsvExport;
import io.clusterboost.writers.internal.effects.Destination;
import io.clusterboost.writers.internal.values.ArrayLiteral;
import java.nio.charset.CharsetEncoder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ObjectUtils;

/** The bytes of a {@link CsvExport}. */
public final class CsvLines implements ExportFormat {

    private static final int FIELD_BYTES = 12;

    /** What the readers make of PostgreSQL's infinite dates. */
    private static final Map<Object, String> INFINITE = Map.of(
            LocalDate.MAX,
            "infinity",
            LocalDateTime.MAX,
            "infinity",
            OffsetDateTime.MAX,
            "infinity",
            LocalDate.MIN,
            "-infinity",
            LocalDateTime.MIN,
            "-infinity",
            OffsetDateTime.MIN,
            "-infinity");

    private static final Conversion TO_TEXT = Conversions.between(Object.class, String.class);

    private final ExportOptions options;
    private final List<String> names;
    private final Getter[] getters;

    public CsvLines(ExportOptions options) {
        this.options = options;
        List<Getter> all = gettersOf(options);
        List<String> known = all.stream().map(Getter::name).toList();
        this.names = options.columns.isEmpty() ? known : options.columns;
        if (names.isEmpty()) {
            throw new BadDataException("Name the columns of " + options.file.getFileName() + " with columns(...).");
        }
        this.getters = names.stream()
                .map(name -> {
                    int index = ColumnNames.indexOf(name, known);
                    if (index < 0) {
                        throw new BadDataException("The items have no " + name + " to export, only " + known + ".");
                    }
                    return all.get(index);
                })
                .toArray(Getter[]::new);
    }

    private static List<Getter> gettersOf(ExportOptions options) {
        if (BeanUtils.isSimpleValueType(options.type)) {
            return List.of(
                    new Getter(options.columns.size() == 1 ? options.columns.get(0) : "value", false, item -> item));
        }
        return options.holdsMaps() ? Getters.ofKeys(options.columns) : Getters.of(options.type);
    }

    @Override
    public Terms terms() {
        return Terms.NONE
                .withFixed(Destination.COLUMNS, names)
                .withFixed("the file's charset", options.charset)
                .withFixed("the file's separator", options.separator)
                .withFixed("the file's line ends", options.crlf)
                .withFixed("the file's guard against formulas", options.guarded);
    }

    @Override
    public byte[] trailer(CsvExport.Summary summary) {
        return options.trailer == null ? new byte[0] : record(options.trailer.apply(summary));
    }

    @Override
    public byte[] header() {
        return options.header ? record(names) : new byte[0];
    }

    private byte[] record(List<?> values) {
        CsvBuffer out = new CsvBuffer(options.separator, FIELD_BYTES * values.size());
        CharsetEncoder limited = limitedEncoder();
        for (int column = 0; column < values.size(); column++) {
            put(values.get(column), column, values.size(), limited, out);
        }
        return out.in(options.charset);
    }

    @Override
    public byte[] rows(List<?> items) {
        CsvBuffer out = new CsvBuffer(options.separator, FIELD_BYTES * getters.length * items.size());
        CharsetEncoder limited = limitedEncoder();
        @Nullable Object[] values = new Object[getters.length];
        for (int index = 0; index < items.size(); index++) {
            Object item = items.get(index);
            boolean allNull = true;
            for (int column = 0; column < getters.length; column++) {
                values[column] = valueOf(item, getters[column]);
                allNull &= values[column] == null;
            }
            if (allNull) {
                // A row of separators alone would be taken for a blank line.
                values[columnWithoutText(item, index)] = "";
            }
            for (int column = 0; column < getters.length; column++) {
                try {
                    put(values[column], column, getters.length, limited, out);
                } catch (BadValueException misfit) {
                    throw BadItemException.of(index, names.get(column), misfit, misfit);
                }
            }
        }
        return out.in(options.charset);
    }

    /** Finds a column in which quotes around nothing are read back as a null. */
    private int columnWithoutText(Object item, int index) {
        for (int column = 0; column < getters.length; column++) {
            String name = getters[column].name();
            Class<?> type =
                    item instanceof RowMap row ? row.typeOf(name) : BeanUtils.findPropertyType(name, item.getClass());
            if (!type.isAssignableFrom(String.class)) {
                return column;
            }
        }
        String problem = (names.size() == 1 ? "column " : "columns ") + String.join(", ", names)
                + ": a row of nothing but null texts cannot be told from a blank line."
                + " Leave such rows out, or export a column that is no text along with them.";
        throw new BadItemException(index, problem, problem, null);
    }

    /** Null if the charset has every character. */
    private @Nullable CharsetEncoder limitedEncoder() {
        return options.charset.contains(UTF_8) ? null : options.charset.newEncoder();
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
                throw new BadValueException(text, "has a character that " + options.charset + " lacks");
            }
            out.putText(text);
        } else if (value == null && columns == 1) {
            // An empty line would be taken for no row at all.
            out.putText("");
        }
        boolean last = column == columns - 1;
        if (last && options.crlf) {
            out.put('\r');
        }
        out.put(last ? '\n' : options.separator);
    }

    private String text(Object value) {
        String text;
        if (value instanceof String plain) {
            text = plain;
        } else if (value instanceof Number || value instanceof TemporalAccessor) {
            return INFINITE.getOrDefault(value, (String) TO_TEXT.apply(value));
        } else if (value instanceof byte[] bytes) {
            text = "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value.getClass().isArray() || value instanceof Collection<?>) {
            text = ArrayLiteral.of(ObjectUtils.toObjectArray(DriverValues.of(value)));
        } else {
            text = (String) TO_TEXT.apply(value);
        }
        return options.guarded && CsvExport.isFormula(text) ? "'" + text : text;
    }
}
