package io.clusterboost.writers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.mapping.FixedLayout;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class FixedWidthExportTest {

    record Value(Object value) {}

    private static final FixedLayout TEXT = new FixedLayout().text("value", 4);
    private static final FixedLayout CENTS = new FixedLayout().digits("value", 5, 2);
    private static final FixedLayout DAY = new FixedLayout().date("value", "dd.MM.yyyy");

    private final Writers write = new Writers(new SimpleDriverDataSource());

    static Stream<Arguments> fitting() {
        return Stream.of(
                Arguments.of(TEXT, "\uD83D\uDE00ä", "\uD83D\uDE00ä  "),
                Arguments.of(
                        new FixedLayout().constant("D").skip(1).number("value", 6),
                        new BigDecimal("-1.50"),
                        "D  -1.50"),
                Arguments.of(CENTS, null, "     "),
                Arguments.of(CENTS, 0, "00000"),
                Arguments.of(CENTS, new BigDecimal("999.990"), "99999"),
                Arguments.of(CENTS, -0.1, "-0010"),
                Arguments.of(DAY, LocalDate.of(987, 3, 4), "04.03.0987"),
                Arguments.of(
                        new FixedLayout().date("value", "yyyyMMddHHmm"),
                        LocalDateTime.of(2024, 3, 4, 9, 30),
                        "202403040930"));
    }

    @ParameterizedTest
    @MethodSource("fitting")
    void aValueFillsItsField(FixedLayout layout, Object value, String line) {
        assertThat(export(layout).stage("run", List.of(new Value(value))))
                .asString(UTF_8)
                .isEqualTo(line + "\n");
    }

    static Stream<Arguments> unfit() {
        return Stream.of(
                Arguments.of(TEXT, "abcde", "is longer than 4 characters"),
                Arguments.of(TEXT, "a\nb", "has a line break"),
                Arguments.of(TEXT, "€", "has a character that ISO-8859-1 lacks"),
                Arguments.of(CENTS, new BigDecimal("1.005"), "has more than 2 decimal places"),
                Arguments.of(CENTS, 1000, "does not fit 5 digits"),
                Arguments.of(CENTS, -100, "does not fit 5 digits"),
                Arguments.of(CENTS, new BigDecimal("1e999999999"), "does not fit 5 digits"),
                Arguments.of(DAY, LocalDateTime.of(2024, 3, 4, 0, 0, 0, 1), "has a time that dd.MM.yyyy cannot hold"),
                Arguments.of(DAY, LocalDate.MAX, "does not have a year of four digits"),
                Arguments.of(DAY, Instant.EPOCH, "time zone"));
    }

    @ParameterizedTest
    @MethodSource("unfit")
    void aValueIsNeverCutOrRounded(FixedLayout layout, Object value, String problem) {
        assertThatThrownBy(() ->
                        export(layout).charset(ISO_8859_1).stage("run", List.of(new Value(null), new Value(value))))
                .isInstanceOfSatisfying(
                        BadItemException.class, bad -> assertThat(bad.index()).isOne())
                .hasMessageStartingWith("column value: ")
                .hasMessageContaining(problem);
    }

    @Test
    void aHeaderThatDoesNotFitIsRefusedBeforeTheWork() {
        assertThatThrownBy(
                        () -> export(CENTS).header(TEXT, new Value("too long")).prepare("run"))
                .hasMessageContaining("is longer than 4");
    }

    private FixedWidthExport<Value> export(FixedLayout layout) {
        return write.fixedWidth(Path.of("out.txt"), Value.class, layout);
    }
}
