package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecTest {

    record Holder(Object value, List<String> names) {}

    private final Codec codec = new Codec(getClass().getClassLoader());

    static Stream<Object> values() {
        return Stream.of(
                DayOfWeek.MONDAY,
                Instant.ofEpochSecond(1, 1),
                LocalDate.MIN,
                Duration.ofNanos(-1),
                LocalDateTime.MAX,
                ZonedDateTime.of(2024, 10, 27, 2, 30, 0, 0, ZoneId.of("Europe/Berlin"))
                        .withLaterOffsetAtOverlap(),
                java.time.OffsetDateTime.parse("2024-01-01T00:00+05:45"),
                java.time.Period.of(1, 2, 3),
                java.time.YearMonth.of(2024, 2),
                new BigDecimal("1.500"),
                UUID.nameUUIDFromBytes(new byte[0]),
                Optional.of("a"),
                "\ud83d\ude00\ud800",
                List.of(),
                List.of(1),
                List.of(1, 2L, "three"),
                Set.of(1, 2, 3),
                Map.of("a", List.of(1)),
                Stream.of("a", null).toList(),
                List.of(1, 2, 3).subList(1, 2),
                Collections.unmodifiableMap(new TreeMap<>(Map.of(1, 2))),
                java.util.EnumSet.of(DayOfWeek.FRIDAY),
                new KeyCodecTest.Plain(1, "no default constructor"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueArrivesEqual(Object value) {
        Holder holder = new Holder(value, Stream.of("a", null).toList());
        assertThat(codec.<Object>decode(codec.encode(value))).isEqualTo(value);
        assertThat(codec.<Holder>decode(codec.encode(holder))).isEqualTo(holder);
    }

    @Test
    void aDeepValueCanBeReadAgain() {
        Object deep = "leaf";
        for (int level = 0; level < 100; level++) {
            deep = new Holder(deep, List.of());
        }
        assertThat(codec.<Object>decode(codec.encode(deep))).isEqualTo(deep);
    }

    @Test
    void twoReleasesReadEachOthersValues(@TempDir Path folder) throws Exception {
        ClassLoader before = release(folder.resolve("before"), """
                public record Order(long id, Kind kind) {
                  enum Kind { B }
                  public static Object sample() { return new Order(1, Kind.B); }
                }""");
        ClassLoader after = release(folder.resolve("after"), """
                public record Order(String note, long id, int count, Kind kind, Extra extra, java.util.List<Extra> extras, Mood mood) {
                  enum Kind { A, B }
                  enum Mood { GOOD }
                  record Extra(String text) {}
                  public static Object sample() {
                    return new Order("new", 2, 3, Kind.B, new Extra("x"), java.util.List.of(new Extra("y")), Mood.GOOD);
                  }
                }""");

        assertThat(send(before, after))
                .hasToString("Order[note=null, id=1, count=0, kind=B, extra=null, extras=null, mood=null]");
        assertThat(send(after, before)).hasToString("Order[id=2, kind=B]");
        assertThatThrownBy(() -> send(after, getClass().getClassLoader()))
                .hasMessageContainingAll("cannot be read", "Order");
    }

    private static Object send(ClassLoader from, ClassLoader to) throws ReflectiveOperationException {
        return new Codec(to)
                .decode(new Codec(from)
                        .encode(from.loadClass("Order").getMethod("sample").invoke(null)));
    }

    private static ClassLoader release(Path folder, String source) throws IOException {
        Path file = Files.writeString(Files.createDirectory(folder).resolve("Order.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", folder.toString(), file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, CodecTest.class.getClassLoader());
    }
}
