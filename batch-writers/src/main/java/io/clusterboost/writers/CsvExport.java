package io.clusterboost.writers;

import io.clusterboost.mapping.Terms;
import io.clusterboost.writers.internal.export.CsvLines;
import io.clusterboost.writers.internal.export.ExportFile;
import io.clusterboost.writers.internal.export.ExportOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.util.function.ThrowingConsumer;

/**
 * A CSV file for a parallel step to export: its name, its columns and its spelling. By default it is UTF-8 with commas,
 * line feeds and a header, and is compressed if its name ends in {@code .gz}. A null is an empty field, and an empty
 * text is {@code ""}. Immutable and thread-safe: each setting gives a new export.
 */
public final class CsvExport<T> implements Sink<T> {

    /** What a spreadsheet would run, which a signed number is not. */
    private static final Pattern FORMULA = Pattern.compile("[\\s\\u00a0]*+(?:[=@]|[+-](?![\\d.,' ]++$))");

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

    private final ExportOptions options;
    private final SingletonSupplier<CsvLines> lines;

    CsvExport(ExportOptions options) {
        this.options = options;
        this.lines = SingletonSupplier.of(() -> new CsvLines(options));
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

    /**
     * Hands the complete file on, as the last thing that the step does. A later step may run on another node, which
     * lacks the file. After a crash this may be called again, with the same bytes.
     */
    public CsvExport<T> deliver(ThrowingConsumer<Path> delivery) {
        return with(changed -> changed.delivery = delivery);
    }

    @Override
    public CsvExport<T> shapedFor(Supplier<List<String>> names) {
        return options.holdsMaps() && options.columns.isEmpty() ? with(changed -> changed.columns = names.get()) : this;
    }

    @Override
    public Terms terms() {
        return lines.obtain().terms();
    }

    @Override
    public void prepare(String run) {
        new ExportFile(options).check();
    }

    @Override
    public byte[] stage(String run, List<? extends T> items) {
        return lines.obtain().rows(items);
    }

    @Override
    public void publish(Publication publication) throws Exception {
        new ExportFile(options).publish(lines.obtain(), publication);
    }

    @Override
    public void discard(String run) throws IOException {
        new ExportFile(options).removeDrafts(run);
    }

    private CsvExport<T> with(Consumer<ExportOptions> change) {
        ExportOptions changed = options.copy();
        change.accept(changed);
        return new CsvExport<>(changed);
    }
}
