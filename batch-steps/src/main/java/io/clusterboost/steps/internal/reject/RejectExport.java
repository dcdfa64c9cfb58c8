package io.clusterboost.steps.internal.reject;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.clusterboost.steps.Reject;
import io.clusterboost.writers.CsvExport;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spells rejects as a file that loads either the values that the input meant, or nothing. */
public final class RejectExport {

    private static final List<String> EXPLANATION = List.of("reject_place", "reject_reason");

    /**
     * Between commas a reader takes the point in 1.234 for a decimal point, which in the input it may not have been.
     */
    private static final char SEPARATOR = ';';

    /** How the CSV reader names a field that has no column. */
    private static final Pattern SURPLUS = Pattern.compile("field \\d+");

    private RejectExport() {}

    /** Goes through the rejects twice, first to learn the columns. */
    public static void write(Supplier<Stream<Reject>> rejects, OutputStream out) {
        Set<String> header = new LinkedHashSet<>(EXPLANATION);
        rejects.get()
                .forEach(reject -> reject.row().keySet().stream()
                        .filter(name -> reject.stage() != Reject.Stage.READ
                                || !SURPLUS.matcher(name).matches())
                        .forEach(header::add));
        try (CsvWriter csv = CsvWriter.builder()
                .fieldSeparator(SEPARATOR)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(out)) {
            csv.writeRecord(guarded(header));
            rejects.get().forEach(reject -> csv.writeRecord(guarded(fields(reject, header))));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Only the fields that the row has, so that a row of the wrong length stays one until it is corrected. */
    private static List<@Nullable String> fields(Reject reject, Set<String> header) {
        List<@Nullable String> fields = new ArrayList<>(List.of(reject.place(), reject.reason()));
        Stream.concat(header.stream().filter(reject.row()::containsKey), reject.row().keySet().stream())
                .distinct()
                // The input may itself have been an export.
                .filter(name -> !EXPLANATION.contains(name))
                .forEach(name -> fields.add(reject.row().get(name)));
        return fields;
    }

    /** The CSV reader takes the apostrophe off again, so one that belongs to the value needs its own. */
    private static List<@Nullable String> guarded(Collection<? extends @Nullable String> values) {
        List<@Nullable String> guarded = new ArrayList<>();
        for (String value : values) {
            guarded.add(value != null && (value.startsWith("'") || CsvExport.isFormula(value)) ? "'" + value : value);
        }
        return guarded;
    }
}
