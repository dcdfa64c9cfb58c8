package io.clusterboost.ignite.internal.keys;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A single value within a key, whose text is the same exactly when the values are equal. */
record ScalarShape(Function<Object, String> printer, Function<String, ?> parser, List<Object> samples)
        implements KeyShape {

    private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{4})");

    private static final Map<Class<?>, ScalarShape> KNOWN = Map.ofEntries(
            text(String.class, word -> word, "a", "A", "a ", "b"),
            text(Character.class, word -> word.charAt(0), "a", "A"),
            text(Boolean.class, Boolean::valueOf, "true", "false"),
            text(Byte.class, Byte::valueOf, "1", "2"),
            text(Short.class, Short::valueOf, "1", "2"),
            text(Integer.class, Integer::valueOf, "1", "2"),
            text(Long.class, Long::valueOf, "1", "2"),
            text(BigInteger.class, BigInteger::new, "1", "2"),
            text(BigDecimal.class, BigDecimal::new, "1.0", "1.00"),
            text(UUID.class, UUID::fromString, "0-0-0-0-1", "0-0-0-0-2"),
            text(Instant.class, Instant::parse, "2000-01-01T00:00:00Z", "2000-01-01T00:00:00.000000001Z"),
            text(LocalDate.class, LocalDate::parse, "2000-01-01", "2000-01-02"),
            text(LocalTime.class, LocalTime::parse, "00:00", "00:00:00.000000001"),
            text(LocalDateTime.class, LocalDateTime::parse, "2000-01-01T00:00", "2000-01-01T00:00:00.000000001"),
            text(OffsetDateTime.class, OffsetDateTime::parse, "2000-01-01T00:00Z", "2000-01-01T01:00+01:00"),
            text(ZonedDateTime.class, ZonedDateTime::parse, "2000-01-01T00:00Z", "2000-01-01T01:00+01:00"),
            text(Year.class, word -> Year.of(Integer.parseInt(word)), "2000", "2001"),
            text(YearMonth.class, YearMonth::parse, "2000-01", "2000-02"),
            text(MonthDay.class, MonthDay::parse, "--01-01", "--01-02"),
            text(Duration.class, Duration::parse, "PT1S", "PT1.000000001S"),
            // In hexadecimal, because the decimal form differs between releases of Java.
            Map.entry(
                    Double.class,
                    new ScalarShape(value -> Double.toHexString((Double) value), Double::valueOf, List.of(0.0, -0.0))),
            Map.entry(
                    Float.class,
                    new ScalarShape(value -> Float.toHexString((Float) value), Float::valueOf, List.of(0.0f, -0.0f))));

    static Optional<KeyShape> of(Class<?> type) {
        if (!type.isEnum()) {
            return Optional.ofNullable(KNOWN.get(type));
        }
        List<Object> constants = List.of(type.getEnumConstants());
        Function<Object, String> name = constant -> ((Enum<?>) constant).name();
        Map<String, Object> byName = constants.stream().collect(Collectors.toMap(name, constant -> constant));
        return Optional.of(new ScalarShape(
                name,
                word -> Objects.requireNonNull(
                        byName.get(word), () -> type.getName() + " has no " + word + " on this node"),
                constants));
    }

    @Override
    public void write(@Nullable Object value, StringBuilder text) {
        if (value == null) {
            text.append(NULL).append(',');
            return;
        }
        String word = printer.apply(value);
        text.append('=');
        for (int i = 0; i < word.length(); i++) {
            char letter = word.charAt(i);
            // Ignite stores text as UTF-8, which would turn every unpaired surrogate into the same question mark.
            if (letter == ',' || letter == '%' || Character.isSurrogate(letter)) {
                text.append('%').append(HexFormat.of().toHexDigits(letter));
            } else {
                text.append(letter);
            }
        }
        text.append(',');
    }

    @Override
    public @Nullable Object read(Iterator<String> words) {
        String word = words.next();
        return word.equals(NULL)
                ? null
                : parser.apply(ESCAPE.matcher(word.substring(1))
                        .replaceAll(escape -> String.valueOf((char) HexFormat.fromHexDigits(escape.group(1)))));
    }

    private static <T> Map.Entry<Class<?>, ScalarShape> text(
            Class<T> type, Function<String, T> parser, String... samples) {
        return Map.entry(
                type,
                new ScalarShape(
                        Object::toString,
                        parser,
                        Stream.of(samples).<Object>map(parser).toList()));
    }
}
