package io.clusterboost.writers;

import io.clusterboost.writers.internal.export.CsvLines;
import io.clusterboost.writers.internal.export.ExportOptions;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.util.Assert;

/**
 * A CSV file for a parallel step to export: its name, its columns and its spelling. By default it is UTF-8 with commas,
 * line feeds and a header, and is compressed if its name ends in {@code .gz}. A null is an empty field, and an empty
 * text is {@code ""}. Immutable and thread-safe: each setting gives a new export.
 */
public final class CsvExport<T> extends FileExport<T, CsvExport<T>> {

    /** What a spreadsheet would run, which a signed number is not. */
    private static final Pattern FORMULA = Pattern.compile("[\\s\\u00a0]*+(?:[=@]|[+-](?![\\d.,' ]++$))");

    CsvExport(ExportOptions options) {
        super(options, CsvLines::new);
    }

    /** Whether a spreadsheet that finds this text in a field would run it. */
    public static boolean isFormula(String text) {
        return !text.isEmpty()
                && !Character.isLetterOrDigit(text.charAt(0))
                && FORMULA.matcher(text).lookingAt();
    }

    /**
     * Writes these properties or keys, in this order and under these names. Default: a record's in their order, a
     * bean's by name.
     */
    public CsvExport<T> columns(String... names) {
        return with(changed -> changed.columns = List.of(names));
    }

    public CsvExport<T> noHeader() {
        return with(changed -> changed.header = false);
    }

    /** Ends the file with a record of these values. */
    public CsvExport<T> trailer(Function<Summary, List<?>> values) {
        return with(changed -> changed.trailer = values);
    }

    public CsvExport<T> separator(char separator) {
        Assert.isTrue(
                separator == '\t'
                        || (separator >= ' '
                                && separator <= '~'
                                && !Character.isLetterOrDigit(separator)
                                && "\".-".indexOf(separator) < 0),
                "The separator must be a tab or an ASCII sign, and none that numbers or quoting use");
        return with(changed -> changed.separator = separator);
    }

    /** A row with a character that the charset lacks is a bad row. */
    public CsvExport<T> charset(Charset charset) {
        return with(changed -> changed.charset(charset));
    }

    /** Leaves all text as it is. Otherwise, text that a spreadsheet would run as a formula gets an apostrophe. */
    public CsvExport<T> forPrograms() {
        return with(changed -> changed.guarded = false);
    }

    @Override
    CsvExport<T> of(ExportOptions changed) {
        return new CsvExport<>(changed);
    }
}
