package io.clusterboost.benchmarks.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of several equal parts of the input. The peers get theirs cut in advance, at no cost to their time. */
public record Part(Rows rows, int number, int of) {

    public String condition() {
        return "id >= " + firstKey(number) + (number + 1 < of ? " and id < " + firstKey(number + 1) : "");
    }

    public String copyOut(String table) {
        return "copy (select * from %s where %s) to stdout (format binary)".formatted(table, condition());
    }

    /** Writes the file, unless that is done. It has no header. */
    public Path file() {
        Path file = rows.folder().resolve("part-" + number + "-of-" + of + ".csv");
        if (!Files.exists(file)) {
            Stream<String> lines =
                    rows.between(firstRow(number), firstRow(number + 1)).map(this::line);
            try (Writer out = Files.newBufferedWriter(file)) {
                for (Iterator<String> each = lines.iterator(); each.hasNext(); ) {
                    out.append(each.next()).append('\n');
                }
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        return file;
    }

    /** Where a contender leaves this part of an export. */
    public Path output() {
        return rows.folder().resolve("output-" + number + ".csv");
    }

    private String line(@Nullable Object[] values) {
        StringJoiner line = new StringJoiner(",");
        for (Object value : values) {
            String text = Objects.toString(value, "");
            line.add(rows.shape() == Shape.QUOTED ? '"' + text.replace("\"", "\"\"") + '"' : text);
        }
        return line.toString();
    }

    private long firstRow(int part) {
        return (long) rows.count() * part / of;
    }

    private String firstKey(int part) {
        return rows.shape().hasRandomKeys()
                ? "'" + new UUID(Long.divideUnsigned(-1, of) * part, 0) + "'"
                : Long.toString(rows.set().id(firstRow(part)));
    }
}
