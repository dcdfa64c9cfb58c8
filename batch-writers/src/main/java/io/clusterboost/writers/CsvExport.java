package io.clusterboost.writers;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

/**
 * A CSV file for a parallel step to export: its name, its columns and its spelling. By default it is UTF-8 with commas,
 * line feeds and a header, and is compressed if its name ends in {@code .gz}. A null is an empty field, and an empty
 * text is {@code ""}. Immutable and thread-safe: each setting gives a new export.
 */
public final class CsvExport<T> {

    /** What a spreadsheet would run, which a signed number is not. */
    private static final Pattern FORMULA = Pattern.compile("[\\s\\u00a0]*+(?:[=@]|[+-](?![\\d.,' ]++$))");

    private static final int BUFFER = 64 << 10;

    /** The rows that an export wrote, and its step's named counts and sums. */
    public record Summary(long rows, Map<String, BigDecimal> totals) {

        /** Fails if the step has no total of this name. */
        public BigDecimal total(String name) {
            BigDecimal total = totals.get(name);
            if (total == null) {
                throw new IllegalArgumentException(
                        "The step has no total named '" + name + "', only " + totals.keySet());
            }
            return total;
        }
    }

    private final CsvSettings settings;
    private final SingletonSupplier<CsvLines> lines;

    CsvExport(CsvSettings settings) {
        this.settings = settings;
        this.lines = SingletonSupplier.of(() -> new CsvLines(settings));
    }

    /** Whether a spreadsheet that finds this text in a field would run it. */
    public static boolean isFormula(String text) {
        return !text.isEmpty()
                && !Character.isLetterOrDigit(text.charAt(0))
                && FORMULA.matcher(text).lookingAt();
    }

    /** Writes these properties or keys, in this order and under these names. Default: all, as they are declared. */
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

    /** Ends lines with CR LF. */
    public CsvExport<T> crlf() {
        return with(changed -> changed.crlf = true);
    }

    /** A row with a character that the charset lacks is a bad row. */
    public CsvExport<T> charset(Charset charset) {
        Assert.isTrue(
                charset.canEncode() && "aa".getBytes(charset).length == 2 * "a".getBytes(charset).length,
                () -> charset + " would put a byte order mark in every chunk. Name its byte order, as in UTF-16LE.");
        return with(changed -> changed.charset = charset);
    }

    /** Compresses the file, whatever its name. */
    public CsvExport<T> gzip() {
        return with(changed -> changed.gzip = true);
    }

    /** Leaves all text as it is. Otherwise, text that a spreadsheet would run as a formula gets an apostrophe. */
    public CsvExport<T> forPrograms() {
        return with(changed -> changed.guarded = false);
    }

    public Path file() {
        return settings.file;
    }

    /** Whether the items are maps, and their columns have yet to be named. */
    public boolean needsColumns() {
        return settings.holdsMaps() && settings.columns.isEmpty();
    }

    /** The bytes that the file begins with. This and the next three are for the step. */
    public byte[] header() {
        return lines.obtain().header();
    }

    /** Throws a {@link BadItemException} if an item has a value that cannot be written. */
    public byte[] rows(List<? extends T> items) {
        return lines.obtain().rows(items);
    }

    public byte[] trailer(Summary summary) {
        return settings.trailer == null ? new byte[0] : lines.obtain().record(settings.trailer.apply(summary));
    }

    /** The stream to write those bytes to. */
    public OutputStream packing(OutputStream stored) throws IOException {
        return settings.gzip ? new GZIPOutputStream(stored, BUFFER) : stored;
    }

    private CsvExport<T> with(Consumer<CsvSettings> change) {
        CsvSettings changed = settings.copy();
        change.accept(changed);
        return new CsvExport<>(changed);
    }
}
