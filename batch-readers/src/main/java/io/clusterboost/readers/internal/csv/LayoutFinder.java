package io.clusterboost.readers.internal.csv;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.internal.blocks.Punctuation;
import io.clusterboost.readers.internal.csv.FirstLines.Row;
import io.clusterboost.readers.internal.file.Layout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the separator and the header: by the names that are wanted, and failing that by the shape of the rows. */
record LayoutFinder(String file, FirstLines head, CsvFormat format, Shape<?> shape) {

    Layout find() {
        List<String> given = format.columns();
        if (!format.header()) {
            List<String> names = given.isEmpty() ? shape.namesInOrder() : given;
            List<Row> rows = mostRegular(names.size());
            Punctuation dialect = new Punctuation(
                    rows.isEmpty()
                            ? format.separators().get(0)
                            : rows.get(0).dialect().separator(),
                    format.quote(),
                    rows.size() > 1
                            && rows.stream().allMatch(row -> row.dialect().padded()));
            return layout(
                    dialect,
                    names.isEmpty() ? numbered(usual(rows, row -> row.fields().size())) : names,
                    0,
                    0);
        }
        Row header = (given.isEmpty() ? byNames() : Optional.<Row>empty()).orElseGet(this::byShape);
        List<String> names = header.fields().stream().map(String::strip).toList();
        if (!given.isEmpty() && given.size() != header.reach() && !leavesLastUnnamed(header)) {
            throw new BadDataException(file + ", line " + (header.line() + 1) + ": the header has " + header.reach()
                    + " columns, but " + given.size() + " names were given."
                    + (given.size() > header.reach()
                            ? " To name fields that the header does not, give the header's own names before theirs."
                            : ""));
        }
        int fewest = given.size() > header.reach() && rowsEndWithNames(header) ? header.reach() : 0;
        return layout(header.dialect(), given.isEmpty() ? names : given, fewest, header.line() + header.lines());
    }

    /** Whether the given names go on where the header's end. A title is short too, and must not pass for the header. */
    private boolean leavesLastUnnamed(Row header) {
        List<String> given = format.columns();
        if (given.size() < header.reach()) {
            return false;
        }
        return (header.fields().size() >= given.size() && rowsEndWithNames(header))
                || IntStream.range(0, header.reach())
                        .allMatch(
                                at -> ColumnNames.key(header.fields().get(at)).equals(ColumnNames.key(given.get(at))));
    }

    /** Whether most rows have nothing beyond the header's last name. */
    private boolean rowsEndWithNames(Row header) {
        List<Row> rows =
                filledRows(header.line() + header.lines(), header.dialect().separator());
        return !mostReach(rows, header.reach() + 1);
    }

    private List<Row> filledRows(int from, char separator) {
        return head.rows(from, separator).stream()
                .filter(row -> row.filled() > 0)
                .toList();
    }

    /** The first row with several of the wanted names; or with one, if rows follow it or nothing better does. */
    private Optional<Row> byNames() {
        Set<String> wanted = shape.wanted().stream()
                .map(Column::name)
                .map(ColumnNames::key)
                .filter(key -> !key.isEmpty())
                .collect(Collectors.toSet());
        Row best = null;
        long most = 0;
        for (int line = 0; line < head.lines() && most < Math.min(2, wanted.size()) && !leadsRows(best, line); line++) {
            for (char separator : format.separators()) {
                Row row = head.row(line, separator);
                long found = row.fields().stream()
                        .map(ColumnNames::key)
                        .distinct()
                        .filter(wanted::contains)
                        .count();
                if (found > most && !amongData(row, found)) {
                    best = row;
                    most = found;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** Whether the line that was just passed over is a row under this header. */
    private boolean leadsRows(@Nullable Row header, int next) {
        return header != null && next == header.line() + header.lines() + 1 && isLike(header, next - 1);
    }

    /** A value may equal a name, and files may be joined. Taking such a row for the header would drop those above. */
    private boolean amongData(Row row, long names) {
        boolean doubtful = names == 1 && row.filled() > 1;
        return isLike(row, row.line() - 1) && (doubtful || isLike(row, row.line() - 2));
    }

    private boolean isLike(Row row, int line) {
        if (line < 0) {
            return false;
        }
        Row other = head.row(line, row.dialect().separator());
        return other.filled() >= Math.min(2, row.filled())
                && other.fields().size() == row.fields().size();
    }

    /** The first row that is as wide as most, or that has several names and no blank line below it. */
    private Row byShape() {
        List<Row> rows = mostRegular(format.columns().size());
        if (rows.isEmpty()) {
            throw new BadDataException(file + " is empty: it has no header.");
        }
        int width = usual(rows, Row::reach);
        int index = IntStream.range(0, rows.size())
                .filter(at -> rows.get(at).reach() >= width || (rows.get(at).filled() > 1 && adjoin(rows, at)))
                .findFirst()
                .orElseThrow();
        Row header = rows.get(index);
        // "name" above "Smith, John" is no title.
        boolean oneColumn = width == 2 && index > 0 && adjoin(rows, index - 1);
        return oneColumn && rows.get(index - 1).fields().size() == 1 ? rows.get(index - 1) : header;
    }

    private static boolean adjoin(List<Row> rows, int index) {
        Row row = rows.get(index);
        return index + 1 < rows.size() && rows.get(index + 1).line() == row.line() + row.lines();
    }

    /** The rows that are not blank, split at the separator that gives most of them one width. */
    private List<Row> mostRegular(int expected) {
        List<List<Row>> best = new ArrayList<>();
        long most = -1;
        for (char separator : format.separators()) {
            List<Row> rows = filledRows(0, separator);
            int width =
                    expected > 0 ? expected : usual(rows, row -> row.fields().size());
            long regular = width < 2
                    ? 0
                    : rows.stream()
                            .filter(row -> row.fields().size() == width || row.reach() == width)
                            .count();
            if (regular > most) {
                best.clear();
                most = regular;
            }
            if (regular == most) {
                best.add(rows);
            }
        }
        if (most == 0 && expected > 1 && format.header()) {
            // The last names may be for fields that none of these rows has.
            return mostRegular(0);
        }
        if (most > 0 && best.size() > 1) {
            throw new BadDataException(file + " could be separated by '"
                    + best.get(0).get(0).dialect().separator() + "' or by '"
                    + best.get(1).get(0).dialect().separator() + "'. Set the separator.");
        }
        return best.get(0);
    }

    private Layout layout(Punctuation dialect, List<String> names, int fewest, int headLines) {
        List<Row> rows = filledRows(headLines, dialect.separator());
        // Only a habit of the whole file excuses an empty last field. In one row, it means that values have shifted.
        int usual = usual(rows, row -> row.fields().size());
        boolean habit =
                2 * rows.stream().filter(row -> row.fields().size() == usual).count() > rows.size();
        int named = names.size();
        while (format.columns().isEmpty() && named > 1 && names.get(named - 1).isEmpty() && !mostReach(rows, named)) {
            named--;
        }
        boolean padded = dialect.padded()
                || (rows.stream().allMatch(row -> row.dialect().padded())
                        && rows.stream().anyMatch(Row::spacedQuote));
        return new Layout(
                new Punctuation(dialect.separator(), dialect.quote(), padded),
                names.subList(0, named),
                fewest,
                Math.max(habit ? usual : 0, names.size()),
                headLines,
                head.offsetOf(headLines));
    }

    private static boolean mostReach(List<Row> rows, int fields) {
        return 2 * rows.stream().filter(row -> row.reach() >= fields).count() > rows.size();
    }

    private static int usual(List<Row> rows, ToIntFunction<Row> measure) {
        Map<Integer, Long> counts = rows.stream()
                .map(measure::applyAsInt)
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        return counts.keySet().stream()
                .max(Comparator.<Integer, Long>comparing(counts::get).thenComparing(Function.identity()))
                .orElse(1);
    }

    private static List<String> numbered(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "column" + number)
                .toList();
    }
}
