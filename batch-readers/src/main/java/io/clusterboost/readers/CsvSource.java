package io.clusterboost.readers;

import io.clusterboost.readers.internal.blocks.Punctuation;
import io.clusterboost.readers.internal.csv.CsvFormat;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rows of one or more CSV files. The separator and the header are found once for each file. */
public final class CsvSource<T> extends FileSource<T, CsvSource<T>> {

    CsvSource(Parts<T> parts) {
        super(parts);
    }

    /** Fixes the separator, which is otherwise found among comma, semicolon, tab and bar. */
    public CsvSource<T> separator(char separator) {
        return format(csv -> csv.separatedBy(ascii("separator", separator)));
    }

    public CsvSource<T> quote(char quote) {
        return format(csv -> csv.quotedBy(ascii("quote", quote)));
    }

    /** Reads quotes as text, as tab-separated files often need. No field can then hold a separator or a line end. */
    public CsvSource<T> noQuotes() {
        return format(csv -> csv.quotedBy(Punctuation.NO_QUOTE));
    }

    /** The first line is a row. Fields are in the order of {@link #columns}, or else of the record or target table. */
    public CsvSource<T> noHeader() {
        return format(CsvFormat::withoutHeader);
    }

    /** Names the fields in order, in place of the header's names. An empty name leaves its field unread. */
    public CsvSource<T> columns(String... names) {
        return format(csv -> csv.withColumns(List.of(names)));
    }

    @Override
    public <H, R> CsvSource<Framed<H, T, R>> framed(Frame<H, R> frame) {
        return new CsvSource<>(parts.framed(frame));
    }

    @Override
    CsvSource<T> of(Parts<T> changed) {
        return new CsvSource<>(changed);
    }

    private CsvSource<T> format(UnaryOperator<CsvFormat> change) {
        return with(changed -> changed.format = change.apply((CsvFormat) changed.format));
    }

    private static char ascii(String name, char mark) {
        if (mark == 0 || mark == '\r' || mark == '\n' || mark > '~') {
            throw new IllegalArgumentException("The " + name + " must be an ASCII character, and no line end.");
        }
        return mark;
    }
}
