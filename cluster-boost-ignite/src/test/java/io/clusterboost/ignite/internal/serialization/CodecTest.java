package io.clusterboost.ignite.internal.serialization;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.ignite.ClusterGroup;
import io.clusterboost.ignite.internal.keys.KeyCodecTest;
import io.clusterboost.ignite.internal.members.CoveringNodes;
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
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.StringUtils;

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
                new HashMap<>(Map.of("a", 1, "b", 2)).keySet(),
                new HashMap<>(Map.of("a", List.of(1))).entrySet(),
                Collections.unmodifiableSet(Map.of("a", 1, "b", 2).keySet()),
                new TreeMap<>(Map.of(1, 2, 3, 4)).descendingKeySet(),
                Map.entry("a", 1),
                new TreeMap<>(Map.of(1, 2)).firstEntry(),
                Locale.forLanguageTag("sr-Latn-RS"),
                StringUtils.parseLocaleString("en_USA"),
                Collections.nCopies(10_000, null).stream().toList(),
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

    record Views(NavigableSet<Integer> keys, Collection<String> values, List<Map.Entry<Integer, String>> entries) {}

    @Test
    void theViewsOfAMapArriveAsCopiesInTheirOrder() {
        TreeMap<Integer, String> map = new TreeMap<>(Comparator.reverseOrder());
        map.putAll(Map.of(1, "a", 2, "b"));

        Views copy =
                codec.decode(codec.encode(new Views(map.navigableKeySet(), map.values(), List.copyOf(map.entrySet()))));

        assertThat(copy).hasToString("Views[keys=[2, 1], values=[b, a], entries=[2=b, 1=a]]");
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

    @Test
    void aNewComponentIsEmptyWhereItsRecordRejectsNull(@TempDir Path folder) throws Exception {
        ClassLoader before = release(folder.resolve("before"), """
                public record Order(long id, String remark) {
                  record Line(int count) {}
                  public static Object sample() { return new Order(1, null); }
                  public static Object line() { return new Line(1); }
                }""");
        ClassLoader after = release(folder.resolve("after"), """
                import java.util.*;
                public record Order(long id, String remark, String note, List<String> tags, String optional) {
                  public Order { Objects.requireNonNull(note); tags = List.copyOf(tags); }
                  record Line(int count, java.time.Instant due) { Line { Objects.requireNonNull(due, "due"); } }
                }""");

        assertThat(send(before, after)).hasToString("Order[id=1, remark=null, note=, tags=[], optional=null]");
        byte[] line = new Codec(before)
                .encode(before.loadClass("Order").getMethod("line").invoke(null));
        assertThatThrownBy(() -> new Codec(after).decode(line))
                .hasMessageContainingAll("Order$Line", "due", "by a default");
    }

    @Test
    void aChangeByAnEarlierReleaseKeepsTheFieldsThatItLacks(@TempDir Path folder) throws Exception {
        ClassLoader before = release(folder.resolve("before"), """
                import java.util.*;
                public record Order(int count, Address to, List<Line> lines, Map<String, Line> spare) {
                  static class Address { String street; }
                  record Line(int number) {}
                  public Object changed() {
                    to.street += "!";
                    return new Order(count + 1, to, List.of(new Line(count), lines.get(1)), Map.of("x", new Line(count)));
                  }
                }""");
        ClassLoader after = release(folder.resolve("after"), """
                import java.util.*;
                public record Order(int count, Address to, List<Line> lines, Map<String, Line> spare, Mood mood) {
                  enum Mood { BAD, GOOD }
                  static class Address {
                    String street = "Main";
                    int floor = 3;
                    public String toString() { return street + floor; }
                  }
                  record Line(int number, String note) {}
                  public static Object sample() {
                    return new Order(10, new Address(), List.of(new Line(1, "a"), new Line(2, "b")), Map.of("x", new Line(3, "c")), Mood.GOOD);
                  }
                }""");
        Codec later = new Codec(after);

        byte[] stored = changedBy(before, changedBy(before, sampleOf(after)));

        Object merged = later.decode(stored);
        assertThat(merged)
                .hasToString("Order[count=12, to=Main!!3, lines=[Line[number=11, note=null], Line[number=2, note=b]],"
                        + " spare={x=Line[number=11, note=c]}, mood=GOOD]");
        assertThat(later.encodeChange(stored, merged))
                .as("once a later node changes it")
                .isEqualTo(later.encode(merged));
    }

    @Test
    void theDefaultsOfALaterReleaseNeverReplaceWhatItStored(@TempDir Path folder) throws Exception {
        ClassLoader before = release(folder.resolve("before"), """
                import java.util.*;
                public record Order(int count, Box box, Line[] lines, ArrayList<String> log) {
                  static class Box { int size; }
                  record Line(int number) {}
                  public Object changed() {
                    box.size++;
                    log.add("x");
                    return new Order(count + 1, box, new Line[] {new Line(count), lines[lines.length - 1]}, log);
                  }
                }""");
        ClassLoader after = release(folder.resolve("after"), """
                import java.util.*;
                public record Order(int count, Box box, Line[] lines, ArrayList<String> log, Integer first, java.time.Instant at) {
                  public Order { first = first == null ? count : first; Objects.requireNonNull(at); }
                  static class Box { int size; long mark = System.nanoTime(); }
                  record Line(int number, String note) {}
                  public static Object sample() {
                    Box box = new Box();
                    box.mark = 7;
                    return new Order(1, box, new Line[] {new Line(0, "a")}, new ArrayList<>(), 100, java.time.Instant.EPOCH);
                  }
                  public String toString() {
                    return List.of(count, box.size, box.mark, List.of(lines), log, first, at).toString();
                  }
                }""");

        byte[] stored = changedBy(before, changedBy(before, sampleOf(after)));

        assertThat(new Codec(after).<Object>decode(stored))
                .hasToString(
                        "[3, 2, 7, [Line[number=2, note=null], Line[number=0, note=a]], [x, x], 100, 1970-01-01T00:00:00Z]");
    }

    @Test
    void releasesThatEachLackAFieldKeepEachOthersChangesAndTheValueStopsGrowing(@TempDir Path folder) throws Exception {
        String source = """
                public record Order(int count, int %1$s) {
                  public static Object sample() { return new Order(0, 0); }
                  public Object changed() { return new Order(count + 1, %1$s + 1); }
                }""";
        ClassLoader left = release(folder.resolve("left"), source.formatted("left"));
        ClassLoader right = release(folder.resolve("right"), source.formatted("right"));

        byte[] early = changedBy(left, changedBy(right, sampleOf(left)));
        byte[] late = changedBy(right, changedBy(left, changedBy(right, early)));

        assertThat(new Codec(left).<Object>decode(late)).hasToString("Order[count=5, left=2]");
        assertThat(new Codec(right).<Object>decode(late)).hasToString("Order[count=5, right=3]");
        assertThat(late).hasSameSizeAs(early);
    }

    @Test
    void aLambdaRunsOnlyWhereItsNumberStandsForTheSameCode(@TempDir Path folder) throws Exception {
        String source = """
                import java.util.function.*;
                public class Order {
                  interface Test extends IntPredicate, java.io.Serializable {}
                  static Object keep(Test test) { return java.util.List.of(test); }
                  public static Object sample() { %s return keep(v -> v < 10); }
                }""";
        ClassLoader before = release(folder.resolve("before"), source.formatted(""));
        ClassLoader moved = release(folder.resolve("moved"), source.formatted("System.nanoTime();\n"));
        ClassLoader renumbered = release(folder.resolve("renumbered"), source.formatted("keep(v -> v > 10);"));

        assertThat(((IntPredicate) ((List<?>) send(before, moved)).get(0)).test(9))
                .isTrue();
        assertThatThrownBy(() -> send(before, renumbered)).hasMessageContainingAll("Order", "not the same", "bean");
    }

    @Test
    void anAnonymousClassRunsOnlyWhereItsNumberStandsForTheSameCode(@TempDir Path folder) throws Exception {
        String source = """
                public class Order {
                  public static Object sample() { %s return new Object() { public String toString() { return "a"; } }; }
                }""";
        ClassLoader before = release(folder.resolve("before"), source.formatted(""));
        ClassLoader renumbered = release(folder.resolve("renumbered"), source.formatted("new Object() {};"));

        assertThat(send(before, before)).hasToString("a");
        assertThatThrownBy(() -> send(before, renumbered)).hasMessageContaining("not the same");
    }

    @Test
    void anAnonymousClassIsCheckedWhereverItStandsInTheValue(@TempDir Path folder) throws Exception {
        String source = """
                import java.util.*;
                public class Order {
                  record Box(Object content) {}
                  interface Source extends java.util.function.Supplier<Object>, java.io.Serializable {}
                  static Comparator<String> order() {
                    return new Comparator<>() { public int compare(String a, String b) { return %1$d; } };
                  }
                  static Source holding(Object value) { return () -> value; }
                  public static Object sample() {
                    return List.of(
                        new Box(order()),
                        Map.of("key", List.of(order())),
                        new Object[] {order()},
                        Optional.of(order()),
                        new TreeMap<>(order()),
                        holding(new Box(order())),
                        new Box(new ArrayList<String>() { public String toString() { return "%1$d"; } }),
                        new Box(new HashMap<String, String>() { public String toString() { return "%1$d"; } }));
                  }
                }""";
        ClassLoader before = release(folder.resolve("before"), source.formatted(1));
        Codec sender = new Codec(before);
        Codec changed = new Codec(release(folder.resolve("after"), source.formatted(2)));

        assertThat((List<?>) before.loadClass("Order").getMethod("sample").invoke(null))
                .allSatisfy(value -> {
                    byte[] encoded = sender.encode(value);
                    assertThat(sender.<Object>decode(encoded)).isNotNull();
                    assertThatThrownBy(() -> changed.decode(encoded)).hasMessageContaining("not the same");
                });
        assertThat(changed.<String>decode(sender.encode("plain"))).isEqualTo("plain");
    }

    static class Recent extends LinkedHashMap<String, Integer> {
        private static final long serialVersionUID = 1L;

        Recent(int capacity) {
            super(capacity, 0.75f, true);
        }
    }

    @Test
    void aMapInAccessOrderIsRefused() {
        Map<String, Integer> recent = new LinkedHashMap<>(16, 0.75f, true);

        assertThatThrownBy(() -> codec.encode(new Holder(recent, List.of()))).hasMessageContaining("access order");
    }

    @Test
    void aSubclassOfAMapKeepsItsAccessOrder() {
        Map<String, Integer> recent = new Recent(4);
        recent.put("a", 1);
        recent.put("b", 2);

        Map<String, Integer> copy = codec.decode(codec.encode(recent));

        assertThat(copy.get("a")).isOne();
        assertThat(copy.keySet()).containsExactly("b", "a");
    }

    @Test
    void aValuePastTheLimitIsRefused() {
        assertThatThrownBy(() -> codec.encode(new byte[Codec.MOST_BYTES])).hasMessageContaining("the limit is 32 MB");
    }

    @Test
    void aGroupOfOwnersArrivesEqual() {
        ClusterGroup group = CoveringNodes.ofAll(List.of("a", "b"));

        assertThat(codec.<Object>decode(codec.encode(group))).isEqualTo(ClusterGroup.of("a", "b"));
    }

    private static byte[] sampleOf(ClassLoader release) throws ReflectiveOperationException {
        return new Codec(release)
                .encode(release.loadClass("Order").getMethod("sample").invoke(null));
    }

    private static byte[] changedBy(ClassLoader release, byte[] stored) throws ReflectiveOperationException {
        Codec codec = new Codec(release);
        Object seen = codec.decode(stored);
        return codec.encodeChange(stored, seen.getClass().getMethod("changed").invoke(seen));
    }

    private static Object send(ClassLoader from, ClassLoader to) throws ReflectiveOperationException {
        return new Codec(to).decode(sampleOf(from));
    }

    private static ClassLoader release(Path folder, String source) throws IOException {
        Path file = Files.writeString(Files.createDirectory(folder).resolve("Order.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", folder.toString(), file.toString()))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, CodecTest.class.getClassLoader());
    }
}
