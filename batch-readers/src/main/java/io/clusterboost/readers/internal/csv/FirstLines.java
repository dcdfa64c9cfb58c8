package io.clusterboost.readers.internal.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.blocks.Punctuation;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A file's first lines, each of which can be tried as the start of a record, since a title need not be valid CSV. */
final class FirstLines {

    private static final int LINES = 200;
    private static final int MOST_LINES_IN_A_RECORD = 50;

    /**
     * The record that begins on a line, counted from 0. It has no fields where it does not parse.
     *
     * @param spacedQuote whether a space stands between a separator and a quote
     */
    record Row(int line, int lines, Punctuation dialect, List<String> fields, boolean spacedQuote) {

        int filled() {
            return (int) fields.stream().filter(field -> !field.isBlank()).count();
        }

        /** The number of fields up to the last one that holds something. */
        int reach() {
            return IntStream.range(0, fields.size())
                            .filter(index -> !fields.get(index).isBlank())
                            .max()
                            .orElse(-1)
                    + 1;
        }
    }

    private final byte[] bytes;
    private final Charset charset;
    private final char quote;
    private final List<Integer> starts = new ArrayList<>(List.of(0));

    FirstLines(byte[] bytes, Charset charset, char quote) {
        this.bytes = bytes;
        this.charset = charset;
        this.quote = quote;
        for (int at = 1; at <= bytes.length && starts.size() <= LINES; at++) {
            byte before = bytes[at - 1];
            // A full buffer may end within a line.
            if (at == bytes.length
                    ? at < Content.HEAD_BYTES
                    : before == '\n' || (before == '\r' && bytes[at] != '\n')) {
                starts.add(at);
            }
        }
    }

    int lines() {
        return starts.size() - 1;
    }

    int offsetOf(int line) {
        return starts.get(line);
    }

    /** The records from a line on, as far as the head goes. */
    List<Row> rows(int from, char separator) {
        List<Row> rows = new ArrayList<>();
        for (int line = from; line < lines(); line += rows.get(rows.size() - 1).lines()) {
            rows.add(row(line, separator));
        }
        return rows;
    }

    Row row(int line, char separator) {
        for (int count = 1; count <= Math.min(MOST_LINES_IN_A_RECORD, lines() - line); count++) {
            String text = new String(bytes, offsetOf(line), offsetOf(line + count) - offsetOf(line), charset);
            try {
                List<String> fields = parse(new Punctuation(separator, quote, true), text);
                return new Row(
                        line,
                        count,
                        new Punctuation(separator, quote, isPadded(text, separator, fields)),
                        fields,
                        text.contains(separator + " " + quote));
            } catch (CsvParseException malformed) {
                // Only a quote that is still open may close on a later line.
                if (text.chars().filter(c -> c == quote).count() % 2 == 0) {
                    break;
                }
            }
        }
        return new Row(line, 1, new Punctuation(separator, quote, false), List.of(), false);
    }

    private static List<String> parse(Punctuation dialect, String text) {
        return CsvParser.builder(dialect).ofCsvRecord(text).stream()
                .findFirst()
                .map(CsvRecord::getFields)
                .orElse(List.of());
    }

    /** Whether every separator outside quotes has a space after it. */
    private boolean isPadded(String text, char separator, List<String> fields) {
        boolean quoted = false;
        for (int at = 0; at < text.length(); at++) {
            quoted ^= text.charAt(at) == quote;
            if (!quoted && text.charAt(at) == separator && !text.startsWith(" ", at + 1)) {
                return false;
            }
        }
        return fields.size() > 1;
    }
}
