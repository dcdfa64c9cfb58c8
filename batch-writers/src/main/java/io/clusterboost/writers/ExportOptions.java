package io.clusterboost.writers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import org.springframework.util.function.ThrowingConsumer;

/** What a user said about a {@link CsvExport}. It is changed only between being copied and being handed to one. */
final class ExportOptions {

    final Path file;
    final Class<?> type;
    List<String> columns = List.of();
    boolean header = true;
    char separator = ',';
    boolean crlf;
    Charset charset = UTF_8;
    boolean gzip;
    boolean guarded = true;
    ThrowingConsumer<Path> delivery = path -> {};

    @Nullable
    Function<CsvExport.Summary, List<?>> trailer;

    ExportOptions(Path file, Class<?> type) {
        this.file = file;
        this.type = type;
        this.gzip = StringUtils.endsWithIgnoreCase(file.toString(), ".gz");
    }

    boolean holdsMaps() {
        return Map.class.isAssignableFrom(type);
    }

    ExportOptions copy() {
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
