package io.clusterboost.mapping.internal.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConversionsTest {

    private static final LocalDate DAY = LocalDate.of(2024, 3, 4);

    static Stream<Arguments> kept() {
        return Stream.of(
                arguments(7, 7L),
                arguments(new BigDecimal("7.00"), 7),
                arguments(new BigDecimal("0.1"), 0.1),
                arguments(0.1, new BigDecimal("0.1")),
                arguments(new BigDecimal("1E+3"), "1000"),
                arguments(1, true),
                arguments(" 12 ", 12),
                arguments("Yes", true),
                arguments("monday", DayOfWeek.MONDAY),
                arguments(DayOfWeek.MONDAY, "MONDAY"),
                arguments("00000000-0000-0001-0000-000000000002", new UUID(1, 2)),
                arguments("2024-03-04 09:30", DAY.atTime(9, 30)),
                arguments("\\x01ff", new byte[] {1, -1}),
                arguments(DAY.atStartOfDay(), DAY),
                arguments(Timestamp.valueOf(DAY.atTime(1, 2, 3, 4)), DAY.atTime(1, 2, 3, 4)),
                arguments(OffsetDateTime.parse("1970-01-01T01:00+01:00"), Instant.EPOCH),
                arguments(List.of(1, 2), new long[] {1, 2}));
    }

    @ParameterizedTest
    @MethodSource("kept")
    void keepsTheValue(Object value, Object expected) {
        assertThat(Conversions.between(value.getClass(), expected.getClass()).apply(value))
                .isEqualTo(expected);
        assertThat(Conversions.between(Object.class, expected.getClass()).apply(value))
                .isEqualTo(expected);
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                arguments(1L << 31, int.class, "is not between"),
                arguments(BigInteger.TWO.pow(64), long.class, "is not between"),
                arguments(new BigDecimal("1.5"), long.class, "is not a whole number"),
                arguments((1L << 53) + 1, double.class, "more digits"),
                arguments(0.123456789012, float.class, "more digits"),
                arguments(Double.NaN, BigDecimal.class, "not a finite number"),
                arguments(2, boolean.class, "is not between 0 and 1"),
                arguments("MONDAY-", DayOfWeek.class, "is not one of"),
                arguments("", int.class, "is not a number"),
                arguments("1e999", double.class, "is not a number"),
                arguments("1d", double.class, "is not a number"),
                arguments("1e999999999", long.class, "digits"),
                arguments("1-2-3-4-5", UUID.class, "is not a UUID"),
                arguments("2023-02-29", LocalDate.class, "is not a date"),
                arguments(DAY.atTime(0, 1), LocalDate.class, "has a time of day"));
    }

    @ParameterizedTest
    @MethodSource("refused")
    void refusesWhatWouldChange(Object value, Class<?> to, String problem) {
        Conversion conversion = Conversions.between(value.getClass(), to);
        assertThatThrownBy(() -> conversion.apply(value))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void assumesNoTimeZone() {
        assertThatThrownBy(() -> Conversions.between(LocalDateTime.class, Instant.class))
                .hasMessageContaining("time zone");
    }

    @Test
    void matchesNamesByTheirClosestSpelling() {
        assertThat(ColumnNames.indexOf("createdDate", List.of("id", " Created Date")))
                .isEqualTo(1);
        assertThat(ColumnNames.indexOf("a_b", List.of("ab", "A_B"))).isEqualTo(1);
        assertThat(ColumnNames.indexOf("x", List.of("y"))).isEqualTo(-1);
        assertThatThrownBy(() -> ColumnNames.indexOf("aB", List.of("a_b", "a b")))
                .hasMessageContaining("both match");
    }
}
