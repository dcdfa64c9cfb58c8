package io.clusterboost.benchmarks.input;

import io.clusterboost.harness.Options;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Describes an input, to the harness and to each contender's process alike. */
public record Rows(Shape shape, InputSet set, int count, Path folder) {

    public static Rows of(Options options) {
        return new Rows(
                Shape.valueOf(options.text("shape", "")),
                InputSet.valueOf(options.text("set", "")),
                options.number("rows", 0),
                Path.of(options.text("folder", "")));
    }

    public String asOptions() {
        return "shape=%s set=%s rows=%d folder=%s".formatted(shape, set, count, folder);
    }

    public Path wholeFile() {
        return folder.resolve("whole.csv");
    }

    public Path wholeFile(Work.From format) {
        return format == Work.From.JSONL || format == Work.From.FIXED
                ? folder().resolve("whole." + format)
                : wholeFile();
    }

    public Path exportedFile() {
        return folder.resolve("exported.csv");
    }

    public List<Part> cutInto(int parts) {
        return IntStream.range(0, parts)
                .mapToObj(number -> new Part(this, number, parts))
                .toList();
    }

    /** Makes the exported file of its parts, and forces it to the disk. */
    public void joinOutputs(int parts) {
        try (FileOutputStream whole = new FileOutputStream(exportedFile().toFile())) {
            whole.write((header() + "\n").getBytes(StandardCharsets.UTF_8));
            for (Part part : cutInto(parts)) {
                try (FileChannel piece =
                        FileChannel.open(part.output(), StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE)) {
                    piece.transferTo(0, piece.size(), whole.getChannel());
                }
            }
            whole.getFD().sync();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public void requireExportInKeyOrder() {
        try (Stream<String> lines = Files.lines(exportedFile())) {
            AtomicLong row = new AtomicLong();
            Assert.state(
                    lines.skip(1).allMatch(line -> line.startsWith(set.id(row.getAndIncrement()) + ",")),
                    () -> "Row " + row + " of the export is out of order");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public String header() {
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

    @SuppressWarnings("NullAway")
    public // This shape has no nulls.
    Stream<Payment> payments() {
        return between(0, count)
                .map(row -> new Payment(
                        (Long) row[0], (String) row[1], (BigDecimal) row[2], (String) row[3], (LocalDateTime) row[4]));
    }
}
