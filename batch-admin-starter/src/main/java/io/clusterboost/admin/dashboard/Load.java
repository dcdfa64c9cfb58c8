package io.clusterboost.admin.dashboard;

import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Scanner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How busy one node's JVM is.
 *
 * @param cpu the share of its processors that it has used since the reading before, from 0 to 1
 * @param loadAverage of the whole machine over a minute, where the system has one
 */
public record Load(
        double cpu,
        int processors,
        @Nullable Double loadAverage,
        long heapUsed,
        long heapMax,
        int threads,
        long uptimeMillis) {

    /** For a note on the node's heartbeat. */
    public String toText() {
        return Stream.of(
                        cpu,
                        processors,
                        Objects.requireNonNullElse(loadAverage, -1.0),
                        heapUsed,
                        heapMax,
                        threads,
                        uptimeMillis)
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    /** Empty if the text was not written by {@link #toText}. */
    public static Optional<Load> fromText(String text) {
        try (Scanner parts = new Scanner(text)) {
            double cpu = Double.parseDouble(parts.next());
            int processors = parts.nextInt();
            double average = Double.parseDouble(parts.next());
            return Optional.of(new Load(
                    cpu,
                    processors,
                    average < 0 ? null : average,
                    parts.nextLong(),
                    parts.nextLong(),
                    parts.nextInt(),
                    parts.nextLong()));
        } catch (NoSuchElementException | NumberFormatException unreadable) {
            return Optional.empty();
        }
    }
}
