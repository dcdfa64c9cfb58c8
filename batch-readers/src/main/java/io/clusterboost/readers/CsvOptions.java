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
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user said about a {@link CsvSource}. It is changed only between being copied and being handed to one. */
final class CsvOptions {

    /** Stands for a column's name in a setting that holds for all. */
    static final String EVERY_COLUMN = "";

    static final Consumer<Object> NO_VALIDATION = item -> {};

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
    Consumer<Object> validation = NO_VALIDATION;

    @Nullable
    Frame<?, ?> frame;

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
        copy.frame = frame;
        copy.zone = zone;
        copy.name = name;
        copy.observations = observations;
        return copy;
    }

    /** The options for a header record or a trailer, whose values are spelled as those of the file's rows are. */
    CsvOptions forOneRecordOf(FilePlan plan) {
        CsvOptions own = new CsvOptions();
        own.header = false;
        own.separators = List.of(plan.layout().dialect().separator());
        own.quote = quote == CsvDialect.NO_QUOTE ? own.quote : quote;
        own.nullMarkers = nullMarkers;
        own.zone = zone;
        for (Spelling spelling : Spelling.values()) {
            List<Convention> used = Stream.of(spelling.one, spelling.other)
                    .filter(plan.conventions()::contains)
                    .toList();
            if (used.size() == 1) {
                own.conventions.put(spelling, used.get(0));
            }
        }
        own.conventions.putAll(conventions);
        Optional.ofNullable(dateFormats.get(EVERY_COLUMN))
                .ifPresent(format -> own.dateFormats.put(EVERY_COLUMN, format));
        return own;
    }
}
