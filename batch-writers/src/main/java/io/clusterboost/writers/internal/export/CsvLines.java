package io.clusterboost.writers.internal.export;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.wire.WireRow;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.CsvExport;
import io.clusterboost.writers.FileExport;
import io.clusterboost.writers.internal.effects.Destination;
import java.nio.charset.CharsetEncoder;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of a {@link CsvExport}. */
public final class CsvLines implements ExportFormat {

    private static final int FIELD_BYTES = 16;

    private final ExportOptions options;
    private final List<String> names;
    private final ExportColumns columns;

    public CsvLines(ExportOptions options) {
        this.options = options;
        this.columns = new ExportColumns(options.type, options.columns, options.target.name());
        this.names = columns.names();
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
    public byte[] trailer(FileExport.Summary summary) {
        return options.trailer == null ? new byte[0] : record((List<?>) options.trailer.apply(summary));
    }

    @Override
    public byte[] header() {
        return options.header ? record(names) : new byte[0];
    }

    private byte[] record(List<?> values) {
        CsvBuffer out = new CsvBuffer(options.separator, FIELD_BYTES * values.size());
        CharsetEncoder limited = ExportColumns.limitedEncoder(options.charset);
        for (int column = 0; column < values.size(); column++) {
            putField(values.get(column), column, values.size(), limited, out);
        }
        return out.in(options.charset);
    }

    @Override
    public byte[] rows(List<?> items) {
        CsvBuffer out = new CsvBuffer(options.separator, FIELD_BYTES * names.size() * items.size());
        CharsetEncoder limited = ExportColumns.limitedEncoder(options.charset);
        @Nullable Object[] values = new Object[names.size()];
        UndecodedRows undecoded = new UndecodedRows(columns);
        for (int index = 0; index < items.size(); index++) {
            Object item = items.get(index);
            WireRow wire = limited == null ? undecoded.wireOf(item) : null;
            if (wire != null) {
                putUndecoded(wire, undecoded, index, out);
                continue;
            }
            boolean allNull = true;
            for (int column = 0; column < names.size(); column++) {
                values[column] = columns.value(item, column);
                allNull &= values[column] == null;
            }
            if (allNull) {
                // A row of separators alone would be taken for a blank line.
                values[columnWithoutText(item, index)] = "";
            }
            for (int column = 0; column < names.size(); column++) {
                put(values[column], index, column, limited, out);
            }
        }
        return out.in(options.charset);
    }

    /** Spares the commonest values their decoding, and all of them their look-up by name. */
    private void putUndecoded(WireRow row, UndecodedRows undecoded, int index, CsvBuffer out) {
        for (int column = 0; column < names.size(); column++) {
            int field = undecoded.fieldOf(column);
            if (out.putQuickly(row, field)) {
                endField(column, names.size(), out);
            } else {
                put(row.value(field), index, column, null, out);
            }
        }
    }

    private void put(@Nullable Object value, int index, int column, @Nullable CharsetEncoder limited, CsvBuffer out) {
        try {
            putField(value, column, names.size(), limited, out);
        } catch (BadValueException misfit) {
            throw BadItemException.of(index, names.get(column), misfit, misfit);
        }
    }

    /** Finds a column in which quotes around nothing are read back as a null. */
    private int columnWithoutText(Object item, int index) {
        for (int column = 0; column < names.size(); column++) {
            if (!columns.type(item, column).isAssignableFrom(String.class)) {
                return column;
            }
        }
        String problem = (names.size() == 1 ? "column " : "columns ") + String.join(", ", names)
                + ": a row of nothing but null texts cannot be told from a blank line."
                + " Leave such rows out, or export a column that is no text along with them.";
        throw new BadItemException(index, problem, problem, null);
    }

    /** Puts a field, and what follows it. */
    private void putField(
            @Nullable Object value, int column, int count, @Nullable CharsetEncoder limited, CsvBuffer out) {
        if (value != null && !out.putQuickly(value)) {
            String text = text(value);
            ExportColumns.requireEncodable(text, limited);
            out.putText(text);
        } else if (value == null && count == 1) {
            // An empty line would be taken for no row at all.
            out.putText("");
        }
        endField(column, count, out);
    }

    private void endField(int column, int count, CsvBuffer out) {
        boolean last = column == count - 1;
        if (last && options.crlf) {
            out.put('\r');
        }
        out.put(last ? '\n' : options.separator);
    }

    private String text(Object value) {
        String text = ExportColumns.text(value);
        boolean guarded = options.guarded && !(value instanceof Number || value instanceof TemporalAccessor);
        return guarded && CsvExport.isFormula(text) ? "'" + text : text;
    }
}
