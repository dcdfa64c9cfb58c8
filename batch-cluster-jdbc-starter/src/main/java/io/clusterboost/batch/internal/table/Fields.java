package io.clusterboost.batch.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Named texts in one column. They are stored as ASCII, which a database of any character set takes. */
final class Fields {

    private Fields() {}

    static String write(Map<String, String> fields) {
        Properties properties = new Properties();
        properties.putAll(fields);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            properties.store(text, null);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString(UTF_8);
    }

    /** A text that was not written here gives no fields. */
    static Map<String, String> read(@Nullable String text) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Objects.requireNonNullElse(text, "")));
        } catch (IOException | IllegalArgumentException malformed) {
            return Map.of();
        }
        return properties.stringPropertyNames().stream()
                .collect(Collectors.toMap(name -> name, properties::getProperty));
    }
}
