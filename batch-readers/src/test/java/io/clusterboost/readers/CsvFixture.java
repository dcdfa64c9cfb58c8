package io.clusterboost.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

public abstract class CsvFixture {

    public final Readers read = new Readers(new SimpleDriverDataSource());

    @TempDir
    Path folder;

    public final Path file(String text) {
        return file("in.csv", text.getBytes(UTF_8));
    }

    public final Path file(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static byte[] gzipped(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    /** The first page of a whole source, with its bad rows. */
    static <T> Page<T> page(Source<T> source, Consumer<Page<T>> whileOpen) {
        try (Cursor<T> cursor = source.openKeepingBadRows(source.plan(1).settings(), Range.ALL)) {
            Page<T> page = cursor.next(1000, 1 << 20);
            whileOpen.accept(page);
            return page;
        }
    }

    static List<String> faults(Source<?> source) {
        return page(source, page -> {}).badRows().values().stream()
                .map(bad -> bad.toException().getMessage())
                .toList();
    }
}
