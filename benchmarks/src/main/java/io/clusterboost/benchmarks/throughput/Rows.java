package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Options;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes an input, to the harness and to each contender's process alike. */
record Rows(Shape shape, InputSet set, int count, Path folder) {

    static Rows of(Options options) {
        return new Rows(
                Shape.valueOf(options.text("shape", "")),
                InputSet.valueOf(options.text("set", "")),
                options.number("rows", 0),
                Path.of(options.text("folder", "")));
    }

    String asOptions() {
        return "shape=%s set=%s rows=%d folder=%s".formatted(shape, set, count, folder);
    }

    Path wholeFile() {
        return folder.resolve("whole.csv");
    }

    Path exportedFile() {
        return folder.resolve("exported.csv");
    }

    List<Part> cutInto(int parts) {
        return IntStream.range(0, parts)
                .mapToObj(number -> new Part(this, number, parts))
                .toList();
    }

    String header() {
        return shape.fields().stream().map(Field::name).collect(Collectors.joining(","));
    }

    Stream<@Nullable Object[]> between(long from, long to) {
        List<Field> fields = shape.fields();
        return LongStream.range(from, to).mapToObj(row -> {
            SplittableRandom random = set.randomFor(row);
            @Nullable Object[] values = new Object[fields.size()];
            for (int at = 0; at < values.length; at++) {
                values[at] = fields.get(at).values().of(set, row, random);
            }
            return values;
        });
    }

    @SuppressWarnings("NullAway") // This shape has no nulls.
    Stream<Payment> payments() {
        return between(0, count)
                .map(row -> new Payment(
                        (Long) row[0], (String) row[1], (BigDecimal) row[2], (String) row[3], (LocalDateTime) row[4]));
    }
}
