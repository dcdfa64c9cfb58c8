package io.clusterboost.examples.load;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.CsvSource;
import io.clusterboost.readers.FileSource;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.steps.JobValues;
import io.clusterboost.writers.CsvExport;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.util.Assert;

/** The words that settle what the reader cannot find out by itself. Each is named after the reader's method. */
final class FileSettings {

    private static final Map<
                    String, BiFunction<FileSource<Map<String, Object>, ?>, String, FileSource<Map<String, Object>, ?>>>
            OF_ANY_FILE = Map.of(
                    "charset", (source, value) -> source.charset(charset(value)),
                    "decimalMark", (source, value) -> source.decimalMark(character(value)),
                    "dayFirst", (source, value) -> flag(value) ? source.dayFirst() : source,
                    "monthFirst", (source, value) -> flag(value) ? source.monthFirst() : source,
                    "dateFormat", (source, value) -> source.dateFormat(value),
                    "zone", (source, value) -> source.zone(ZoneId.of(value)),
                    "nullMarkers", (source, value) -> source.nullMarkers(value.split(",", -1)),
                    "ignore", (source, value) -> source.ignore(value.split(",", -1)),
                    "staged", (source, value) -> flag(value) ? source.staged() : source,
                    "maxRowBytes", (source, value) -> source.maxRowBytes(Integer.parseInt(value)));

    private static final Map<String, BiFunction<CsvSource<Map<String, Object>>, String, CsvSource<Map<String, Object>>>>
            OF_CSV = Map.of(
                    "separator", (source, value) -> source.separator(character(value)),
                    "quote",
                            (source, value) ->
                                    value.equals("none") ? source.noQuotes() : source.quote(character(value)),
                    "noHeader", (source, value) -> flag(value) ? source.noHeader() : source,
                    "columns", (source, value) -> source.columns(value.split(",", -1)));

    private FileSettings() {}

    static List<String> names(boolean csv) {
        return Stream.concat(OF_ANY_FILE.keySet().stream(), csv ? OF_CSV.keySet().stream() : Stream.empty())
                .sorted()
                .toList();
    }

    /** Tries a setting before anything is started. Building a source reads nothing. */
    static void check(String name, String value) {
        try {
            ofCsv(
                    wanted -> Optional.of(value).filter(unused -> wanted.equals(name)),
                    new Readers(new SimpleDriverDataSource()).csv("any.csv"));
        } catch (BadDataException unfit) {
            throw new Command.UsageException(String.valueOf(unfit.getMessage()));
        }
    }

    static <T> CsvExport<T> apply(JobValues job, CsvExport<T> plain) {
        CsvExport<T> separated = job.find("separator", String.class)
                .map(value -> plain.separator(character(value)))
                .orElse(plain);
        CsvExport<T> encoded = job.find("charset", String.class)
                .map(value -> separated.charset(charset(value)))
                .orElse(separated);
        return job.find("forPrograms", String.class).filter(FileSettings::flag).isPresent()
                ? encoded.forPrograms()
                : encoded;
    }

    static Source<Map<String, Object>> ofCsv(
            Function<String, Optional<String>> given, CsvSource<Map<String, Object>> plain) {
        return ofAnyFile(given, apply(OF_CSV, given, plain));
    }

    static Source<Map<String, Object>> ofAnyFile(
            Function<String, Optional<String>> given, FileSource<Map<String, Object>, ?> plain) {
        return apply(OF_ANY_FILE, given, plain);
    }

    private static <S> S apply(
            Map<String, BiFunction<S, String, S>> settings, Function<String, Optional<String>> given, S plain) {
        S source = plain;
        for (Map.Entry<String, BiFunction<S, String, S>> setting : settings.entrySet()) {
            Optional<String> value = given.apply(setting.getKey());
            try {
                source = value.isPresent() ? setting.getValue().apply(source, value.get()) : source;
            } catch (IllegalArgumentException | DateTimeException unfit) {
                throw new BadDataException(
                        "Cannot use " + setting.getKey() + "=" + value.orElse("") + ": " + unfit.getMessage(), unfit);
            }
        }
        return source;
    }

    private static char character(String value) {
        Assert.isTrue(value.length() == 1 || value.equals("tab"), "give one character, or tab");
        return value.equals("tab") ? '\t' : value.charAt(0);
    }

    private static Charset charset(String value) {
        Assert.isTrue(Charset.isSupported(value), "there is no such charset");
        return Charset.forName(value);
    }

    private static boolean flag(String value) {
        Assert.isTrue(value.equals("true") || value.equals("false"), "give true or false");
        return Boolean.parseBoolean(value);
    }
}
