package io.clusterboost.writers.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.writers.CsvExport;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.util.function.ThrowingConsumer;

/** What a user said about a {@link CsvExport}. It is changed only between being copied and being handed to one. */
public final class ExportOptions {

    final Path file;
    final Class<?> type;
    public List<String> columns = List.of();
    public boolean header = true;
    public char separator = ',';
    public boolean crlf;
    public Charset charset = UTF_8;
    public boolean gzip;
    public boolean guarded = true;
    public ThrowingConsumer<Path> delivery = path -> {};

    public @Nullable Function<CsvExport.Summary, List<?>> trailer;

    public ExportOptions(Path file, Class<?> type) {
        this.file = file;
        this.type = type;
        this.gzip = StringUtils.endsWithIgnoreCase(file.toString(), ".gz");
    }

    public boolean holdsMaps() {
        return Map.class.isAssignableFrom(type);
    }

    public ExportOptions copy() {
        ExportOptions copy = new ExportOptions(file, type);
        copy.columns = columns;
        copy.header = header;
        copy.separator = separator;
        copy.crlf = crlf;
        copy.charset = charset;
        copy.gzip = gzip;
        copy.guarded = guarded;
        copy.delivery = delivery;
        copy.trailer = trailer;
        return copy;
    }
}
