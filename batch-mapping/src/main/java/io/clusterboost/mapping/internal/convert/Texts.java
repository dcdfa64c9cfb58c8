package io.clusterboost.mapping.internal.convert;

import io.clusterboost.mapping.BadValueException;
import java.math.BigDecimal;
import java.sql.Time;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Conversions from text in the one spelling that programs use: a decimal point, ISO dates, hexadecimal bytes. */
final class Texts {

    private static final int LONGEST_NUMBER = 150_000;
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");

    private static final Map<Class<?>, Conversion> PARSERS = Map.of(
            Boolean.class, parsing("true or false", Texts::truth),
            Double.class, parsing("a number that a double holds", text -> floating(text, Double::valueOf)),
            Float.class, parsing("a number that a float holds", text -> floating(text, Float::valueOf)),
            UUID.class, parsing("a UUID", Texts::uuid),
            LocalTime.class, parsing("a time of day", LocalTime::parse),
            OffsetTime.class,
                    parsing(
                            "a time of day with an offset",
                            text -> OffsetTime.parse(text.replaceFirst("[-+]\\d\\d$", "$0:00"))),
            Duration.class, parsing("a duration such as PT15M", Duration::parse),
            Period.class, parsing("a period such as P1M", Period::parse),
            YearMonth.class, parsing("a month such as 2024-03", YearMonth::parse),
            byte[].class, parsing("hexadecimal", text -> HexFormat.of().parseHex(text.replaceFirst("^[\\\\0]x", ""))));

    private Texts() {}

    static @Nullable Conversion parser(Class<?> to) {
        if (PARSERS.containsKey(to)) {
            return PARSERS.get(to);
        }
        if (to == Character.class) {
            return Texts::character;
        }
        if (to.isEnum()) {
            return constantOf(to);
        }
        if (to == Time.class) {
            return then(parser(LocalTime.class), Times.between(LocalTime.class, to));
        }
        Conversion number = then(parsing("a number", Texts::decimal), Numbers.to(to));
        Conversion local = then(parsing("a date", Texts::local), Times.between(LocalDateTime.class, to));
        Conversion instant = then(
                parsing("a time with an offset, such as 2024-03-04T09:30:00Z", text -> OffsetDateTime.parse(iso(text))),
                Times.between(OffsetDateTime.class, to));
        return number != null ? number : local != null ? local : instant;
    }

    private static @Nullable Conversion then(@Nullable Conversion first, @Nullable Conversion second) {
        return first == null || second == null ? null : value -> second.apply(first.apply(value));
    }

    private static Conversion parsing(String expected, Function<String, Object> parse) {
        return value -> {
            try {
                return parse.apply(((String) value).strip());
            } catch (IllegalArgumentException | DateTimeException malformed) {
                throw new BadValueException(value, "is not " + expected);
            }
        };
    }

    private static BigDecimal decimal(String text) {
        require(text.length() <= LONGEST_NUMBER);
        return Numbers.bounded(new BigDecimal(text));
    }

    private static Number floating(String text, Function<String, Number> parse) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> parse.apply("NaN");
            case "inf", "infinity", "+inf", "+infinity" -> parse.apply("Infinity");
            case "-inf", "-infinity" -> parse.apply("-Infinity");
            default -> {
                boolean zero = decimal(text).signum() == 0;
                Number near = parse.apply(text);
                require(Double.isFinite(near.doubleValue()) && zero == (near.doubleValue() == 0));
                yield near;
            }
        };
    }

    private static Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static UUID uuid(String text) {
        require(UUID_TEXT.matcher(text).matches());
        String digits = text.replace("-", "");
        return new UUID(HexFormat.fromHexDigitsToLong(digits, 0, 16), HexFormat.fromHexDigitsToLong(digits, 16, 32));
    }

    private static LocalDateTime local(String text) {
        return text.indexOf(':') < 0 ? LocalDate.parse(text).atStartOfDay() : LocalDateTime.parse(iso(text));
    }

    private static String iso(String text) {
        return text.replace(' ', 'T');
    }

    private static Character character(Object value) {
        if (((String) value).length() != 1) {
            throw new BadValueException(value, "is not one character");
        }
        return ((String) value).charAt(0);
    }

    private static Conversion constantOf(Class<?> type) {
        Object[] constants = type.getEnumConstants();
        List<String> names = Arrays.stream(constants)
                .map(constant -> ((Enum<?>) constant).name())
                .toList();
        return parsing("one of " + names, text -> {
            int index = names.indexOf(text);
            if (index < 0) {
                String spelled = text.replaceAll("(?<=\\p{L})[ -](?=\\p{L})", "_");
                List<String> matches =
                        names.stream().filter(spelled::equalsIgnoreCase).toList();
                require(matches.size() == 1);
                index = names.indexOf(matches.get(0));
            }
            return constants[index];
        });
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
