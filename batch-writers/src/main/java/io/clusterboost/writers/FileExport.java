package io.clusterboost.writers;

import io.clusterboost.mapping.Terms;
import io.clusterboost.writers.internal.export.ExportFormat;
import io.clusterboost.writers.internal.export.ExportOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.util.function.ThrowingConsumer;

/**
 * A file for a parallel step to export, with the settings that all formats share. It gets its name in one move, when it
 * is complete, and is compressed if that name ends in {@code .gz}. Immutable and thread-safe: each setting gives a new
 * export.
 *
 * @param <E> the export's own class, which each setting gives
 */
public abstract sealed class FileExport<T, E extends FileExport<T, E>> implements Sink<T>
        permits CsvExport, JsonLinesExport, FixedWidthExport {

    private static final int GZIP_BUFFER = 64 << 10;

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
    private final SingletonSupplier<ExportFormat> format;

    FileExport(ExportOptions options, Function<ExportOptions, ExportFormat> format) {
        this.options = options;
        this.format = SingletonSupplier.of(() -> format.apply(options));
    }

    abstract E of(ExportOptions changed);

    /** Ends lines with CR LF. */
    public E crlf() {
        return with(changed -> changed.crlf = true);
    }

    /** Compresses the file, whatever its name. */
    public E gzip() {
        return with(changed -> changed.gzip = true);
    }

    /**
     * Hands the complete file on, as the last thing that the step does. A later step may run on another node, which
     * lacks the file. After a crash this may be called again, with the same bytes.
     */
    public E deliver(ThrowingConsumer<Path> delivery) {
        Assert.state(options.target.path().isPresent(), "Only a file on a disk can be delivered");
        return with(changed -> changed.delivery = delivery);
    }

    @Override
    public E shapedFor(Supplier<List<String>> names) {
        return with(changed -> changed.columns = changed.lacksColumns() ? names.get() : changed.columns);
    }

    @Override
    public Terms terms() {
        return format.obtain().terms();
    }

    /** A header that does not fit is refused now, too. */
    @Override
    public void prepare(String run) {
        options.target.check();
        format.obtain().header();
    }

    @Override
    public byte[] stage(String run, List<? extends T> items) {
        return format.obtain().rows(items);
    }

    @Override
    public void publish(Publication publication) throws Exception {
        try {
            options.target.publish(publication.run(), stored -> write(publication, stored), publication::confirm);
            Optional<Path> path = options.target.path();
            if (path.isPresent() && options.delivery != null) {
                options.delivery.acceptWithException(path.get());
            }
        } catch (IOException failure) {
            throw new IOException(
                    "Cannot write the export %s: %s. Make room or mend that, and restart the job."
                            .formatted(options.target.place(), failure.getMessage()),
                    failure);
        }
    }

    /** None for a file that is delivered, since a second delivery must have the same bytes. */
    @Override
    public Optional<Path> scratchFolder() {
        return options.target.path().filter(path -> options.delivery == null).map(Path::getParent);
    }

    @Override
    public void discard(String run) throws IOException {
        options.target.removeDrafts(run);
    }

    private void write(Publication publication, OutputStream stored) throws Exception {
        try (OutputStream out = options.gzip ? new GZIPOutputStream(stored, GZIP_BUFFER) : stored) {
            out.write(format.obtain().header());
            publication.forEachChunk(out::write);
            out.write(format.obtain().trailer(new Summary(publication.rows(), publication.totals())));
        }
    }

    final E with(Consumer<ExportOptions> change) {
        ExportOptions changed = options.copy();
        change.accept(changed);
        return of(changed);
    }
}
