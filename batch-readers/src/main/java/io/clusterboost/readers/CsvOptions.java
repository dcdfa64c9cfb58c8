package io.clusterboost.readers;

import io.micrometer.observation.ObservationRegistry;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a user said about a {@link CsvSource}. It is changed only between being copied and being handed to one. */
final class CsvOptions {

    /** Stands for a column's name in a setting that holds for all. */
    static final String EVERY_COLUMN = "";

    List<Character> separators = List.of(',', ';', '\t', '|');
    char quote = '"';
    Charset charset = StandardCharsets.UTF_8;
    boolean header = true;
    List<String> columns = List.of();
    List<String> ignored = List.of();
    List<String> nullMarkers = List.of("");
    int maxRowBytes = 8 << 20;
    final Map<Spelling, Convention> conventions = new HashMap<>();
    final Map<String, DateTimeFormatter> dateFormats = new HashMap<>();
    final List<Map.Entry<String, Check>> checks = new ArrayList<>();
    Consumer<Object> validation = item -> {};

    @Nullable
    ZoneId zone;

    @Nullable
    String name;

    ObservationRegistry observations = ObservationRegistry.NOOP;

    CsvOptions copy() {
        CsvOptions copy = new CsvOptions();
        copy.separators = separators;
        copy.quote = quote;
        copy.charset = charset;
        copy.header = header;
        copy.columns = columns;
        copy.ignored = ignored;
        copy.nullMarkers = nullMarkers;
        copy.maxRowBytes = maxRowBytes;
        copy.conventions.putAll(conventions);
        copy.dateFormats.putAll(dateFormats);
        copy.checks.addAll(checks);
        copy.validation = validation;
        copy.zone = zone;
        copy.name = name;
        copy.observations = observations;
        return copy;
    }
}
