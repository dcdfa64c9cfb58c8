package io.clusterboost.writers.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.mapping.internal.storage.FileTarget;
import io.clusterboost.writers.FileExport;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import org.springframework.util.function.ThrowingConsumer;

/** What a user said about an exported file. It is changed only between being copied and being handed to an export. */
public final class ExportOptions {

    public final FileTarget target;
    final Class<?> type;
    public List<String> columns = List.of();
    public boolean crlf;
    public boolean gzip;
    public @Nullable ThrowingConsumer<Path> delivery;
    public @Nullable Object headerRecord;
    public @Nullable Function<FileExport.Summary, ?> trailer;
    Charset charset = UTF_8;

    // For CSV.
    public boolean header = true;
    public char separator = ',';
    public boolean guarded = true;

    // For JSON Lines.
    public List<String> jsonColumns = List.of();

    // For fixed width.
    public FixedLayout layout = new FixedLayout();
    public FixedLayout headerLayout = layout;
    public FixedLayout trailerLayout = layout;

    public ExportOptions(FileTarget target, Class<?> type) {
        this.target = target;
        this.type = type;
        this.gzip = StringUtils.endsWithIgnoreCase(target.name(), ".gz");
    }

    /** Whether the items are maps whose keys have not been named. */
    public boolean lacksColumns() {
        return Map.class.isAssignableFrom(type) && columns.isEmpty();
    }

    public void charset(Charset chosen) {
        Assert.isTrue(
                chosen.canEncode() && "aa".getBytes(chosen).length == 2 * "a".getBytes(chosen).length,
                () -> chosen + " would put a byte order mark in every chunk. Name its byte order, as in UTF-16LE.");
        charset = chosen;
    }

    String lineEnd() {
        return crlf ? "\r\n" : "\n";
    }

    public ExportOptions copy() {
        ExportOptions copy = new ExportOptions(target, type);
        copy.columns = columns;
        copy.crlf = crlf;
        copy.gzip = gzip;
        copy.delivery = delivery;
        copy.headerRecord = headerRecord;
        copy.trailer = trailer;
        copy.charset = charset;
        copy.header = header;
        copy.separator = separator;
        copy.guarded = guarded;
        copy.jsonColumns = jsonColumns;
        copy.layout = layout;
        copy.headerLayout = headerLayout;
        copy.trailerLayout = trailerLayout;
        return copy;
    }
}
