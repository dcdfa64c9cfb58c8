package io.clusterboost.readers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

public abstract class CsvFixture {

    public final Readers read = new Readers(new SimpleDriverDataSource());

    @TempDir
    Path folder;

    public final Path file(String text) {
        return file("in.csv", text.getBytes(UTF_8));
    }

    final Path file(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
