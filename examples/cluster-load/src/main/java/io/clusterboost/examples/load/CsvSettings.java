package io.clusterboost.examples.load;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.CsvSource;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.JobValues;
import io.clusterboost.writers.CsvExport;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;
import org.springframework.util.Assert;

/** The words that settle what the reader cannot find out by itself. Each is named after the reader's method. */
final class CsvSettings {

    private interface Setting {
        CsvSource<Map<String, Object>> apply(CsvSource<Map<String, Object>> source, String value);
    }

    private static final Map<String, Setting> BY_NAME = Map.ofEntries(
            Map.entry("separator", (source, value) -> source.separator(character(value))),
            Map.entry(
                    "quote",
                    (source, value) -> value.equals("none") ? source.noQuotes() : source.quote(character(value))),
            Map.entry("charset", (source, value) -> source.charset(charset(value))),
            Map.entry("decimalMark", (source, value) -> source.decimalMark(character(value))),
            Map.entry("dayFirst", (source, value) -> flag(value) ? source.dayFirst() : source),
            Map.entry("monthFirst", (source, value) -> flag(value) ? source.monthFirst() : source),
            Map.entry("dateFormat", CsvSource::dateFormat),
            Map.entry("zone", (source, value) -> source.zone(ZoneId.of(value))),
            Map.entry("nullMarkers", (source, value) -> source.nullMarkers(value.split(",", -1))),
            Map.entry("noHeader", (source, value) -> flag(value) ? source.noHeader() : source),
            Map.entry("columns", (source, value) -> source.columns(value.split(",", -1))),
            Map.entry("ignore", (source, value) -> source.ignore(value.split(",", -1))),
            Map.entry("maxRowBytes", (source, value) -> source.maxRowBytes(Integer.parseInt(value))));

    private CsvSettings() {}

    static boolean has(String name) {
        return BY_NAME.containsKey(name);
    }

    /** Tries a setting before anything is started. Building a source reads nothing. */
    static void check(String name, String value) {
        try {
            apply(name, value, new Readers(new SimpleDriverDataSource()).csv("any.csv"));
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
        return job.find("forPrograms", String.class).filter(CsvSettings::flag).isPresent()
                ? encoded.forPrograms()
                : encoded;
    }

    static CsvSource<Map<String, Object>> apply(JobValues job, CsvSource<Map<String, Object>> plain) {
        CsvSource<Map<String, Object>> source = plain;
        for (String name : BY_NAME.keySet()) {
            Optional<String> value = job.find(name, String.class);
            source = value.isPresent() ? apply(name, value.get(), source) : source;
        }
        return source;
    }

    private static CsvSource<Map<String, Object>> apply(
            String name, String value, CsvSource<Map<String, Object>> source) {
        try {
            return BY_NAME.getOrDefault(name, (unchanged, other) -> unchanged).apply(source, value);
        } catch (IllegalArgumentException | DateTimeException unfit) {
            throw new BadDataException("Cannot use " + name + "=" + value + ": " + unfit.getMessage(), unfit);
        }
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
