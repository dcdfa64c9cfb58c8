package io.clusterboost.steps.internal.event;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Currency;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A class of the JDK whose values have a text from which they come back equal. */
@SuppressWarnings("JavaUtilDate") // Users' items have these types.
record PlainValue<T>(Class<T> type, Function<T, String> printer, Function<String, T> parser) {

    /** A subclass stands before its parent. */
    static final Map<Class<?>, PlainValue<?>> ALL = Stream.<PlainValue<?>>of(
                    of(String.class, text -> text),
                    of(Long.class, Long::valueOf),
                    of(Integer.class, Integer::valueOf),
                    of(Short.class, Short::valueOf),
                    of(Byte.class, Byte::valueOf),
                    of(Double.class, Double::valueOf),
                    of(Float.class, Float::valueOf),
                    of(Boolean.class, Boolean::valueOf),
                    of(Character.class, text -> text.charAt(0)),
                    of(BigDecimal.class, BigDecimal::new),
                    of(BigInteger.class, BigInteger::new),
                    of(UUID.class, UUID::fromString),
                    of(URI.class, URI::create),
                    of(Currency.class, Currency::getInstance),
                    of(Instant.class, Instant::parse),
                    of(LocalDate.class, LocalDate::parse),
                    of(LocalTime.class, LocalTime::parse),
                    of(LocalDateTime.class, LocalDateTime::parse),
                    of(OffsetTime.class, OffsetTime::parse),
                    of(OffsetDateTime.class, OffsetDateTime::parse),
                    of(ZonedDateTime.class, ZonedDateTime::parse),
                    of(YearMonth.class, YearMonth::parse),
                    of(Year.class, text -> Year.of(Integer.parseInt(text))),
                    of(Duration.class, Duration::parse),
                    of(Period.class, Period::parse),
                    of(ZoneOffset.class, ZoneOffset::of),
                    of(ZoneId.class, ZoneId::of),
                    new PlainValue<>(Locale.class, Locale::toLanguageTag, Locale::forLanguageTag),
                    new PlainValue<>(byte[].class, Base64.getEncoder()::encodeToString, Base64.getDecoder()::decode),
                    new PlainValue<>(
                            Timestamp.class,
                            time -> time.toInstant().toString(),
                            text -> Timestamp.from(Instant.parse(text))),
                    inMillis(java.sql.Date.class, java.sql.Date::new),
                    inMillis(Time.class, Time::new),
                    inMillis(Date.class, Date::new))
            .collect(Collectors.toMap(PlainValue::type, value -> value, (first, second) -> first, LinkedHashMap::new));

    String print(Object value) {
        return printer.apply(type.cast(value));
    }

    private static <T> PlainValue<T> of(Class<T> type, Function<String, T> parser) {
        return new PlainValue<>(type, Object::toString, parser);
    }

    private static <T extends Date> PlainValue<T> inMillis(Class<T> type, LongFunction<T> create) {
        return new PlainValue<>(
                type, date -> Long.toString(date.getTime()), text -> create.apply(Long.parseLong(text)));
    }
}
