package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.readers.Check;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.Spelling;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user said about a {@code CsvSource}. It is changed only between being copied and being handed to one. */
public final class FileOptions {

    /** Stands for a column's name in a setting that holds for all. */
    public static final String EVERY_COLUMN = "";

    public static final Consumer<Object> NO_VALIDATION = item -> {};

    public Format format;
    public Charset charset = StandardCharsets.UTF_8;
    public List<String> ignored = List.of();
    public List<String> nullMarkers = List.of("");
    public int maxRowBytes = 8 << 20;
    public final Map<Spelling, Convention> conventions = new HashMap<>();
    public final Map<String, DateTimeFormatter> dateFormats = new HashMap<>();
    public final List<Map.Entry<String, Check>> checks = new ArrayList<>();
    public Consumer<Object> validation = NO_VALIDATION;

    public @Nullable FrameSpec<?, ?> frame;

    public @Nullable ZoneId zone;

    public @Nullable String name;

    public boolean staged;

    /** The files that a step has staged, which are read in place of the input's. */
    public Supplier<Optional<List<StoredFile>>> copies = Optional::empty;

    public ObservationRegistry observations = ObservationRegistry.NOOP;

    public FileOptions(Format format) {
        this.format = format;
    }

    public FileOptions copy() {
        FileOptions copy = new FileOptions(format);
        copy.charset = charset;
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
        copy.staged = staged;
        copy.copies = copies;
        copy.observations = observations;
        return copy;
    }

    /** The options for a header record or a trailer, whose values are spelled as those of the file's rows are. */
    FileOptions forOneRecordOf(FilePlan plan) {
        FileOptions own = new FileOptions(format);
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
