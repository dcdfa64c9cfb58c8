package io.clusterboost.writers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class JsonLinesExportTest {

    record Value(Object value) {}

    record Line(String code, Optional<BigDecimal> price) {}

    private static final Path FILE = Path.of("out.jsonl");

    private final Writers write = new Writers(new SimpleDriverDataSource());

    static Stream<Arguments> values() {
        return Stream.of(
                Arguments.of(null, "null"),
                Arguments.of("a\"\n=ä", "\"a\\\"\\n=ä\""),
                Arguments.of(Long.MIN_VALUE, "-9223372036854775808"),
                Arguments.of(new BigDecimal("12345678901234567890.10"), "12345678901234567890.10"),
                Arguments.of(new BigDecimal("1E+400"), "1" + "0".repeat(400)),
                Arguments.of(0.1f, "0.1"),
                Arguments.of(Double.NaN, "\"NaN\""),
                Arguments.of(true, "true"),
                Arguments.of(LocalDate.of(2024, 3, 4), "\"2024-03-04\""),
                Arguments.of(LocalDate.MAX, "\"infinity\""),
                Arguments.of(DayOfWeek.MONDAY, "\"MONDAY\""),
                Arguments.of(new byte[] {1, -1}, "\"\\\\x01ff\""),
                Arguments.of(Map.of("k", new int[] {1, 2}), "{\"k\":[1,2]}"),
                Arguments.of(List.of(new Line("a", Optional.empty())), "[{\"code\":\"a\",\"price\":null}]"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueIsSpelledWithNothingLost(Object value, String json) {
        assertThat(text(write.jsonLines(FILE, Value.class), new Value(value), new Value(value)))
                .isEqualTo(("{\"value\":" + json + "}\n").repeat(2));
    }

    @Test
    void eachMapHasItsOwnKeysUnlessColumnsAreNamed() {
        assertThat(text(write.jsonLines(FILE).crlf(), Map.of("a", 1), Map.of("b", 2)))
                .isEqualTo("{\"a\":1}\r\n{\"b\":2}\r\n");
        assertThat(text(write.jsonLines(FILE).columns("b"), Map.of("a", 1, "b", 2)))
                .isEqualTo("{\"b\":2}\n");
    }

    @Test
    void textThatIsJsonStaysOnItsLine() {
        assertThat(text(write.jsonLines(FILE, Value.class).json("value"), new Value("{\"a\":\n1.10}")))
                .isEqualTo("{\"value\":{\"a\": 1.10}}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1,\"admin\":true", "{}}\n{\"value\":1", "[1", "\"a\nb\"", "1 2"})
    void textThatIsNotOneJsonValueIsABadRow(String text) {
        assertThatThrownBy(
                        () -> text(write.jsonLines(FILE, Value.class).json("value"), new Value("1"), new Value(text)))
                .isInstanceOfSatisfying(
                        BadItemException.class, bad -> assertThat(bad.index()).isOne())
                .hasMessageContaining("is not one JSON value");
    }

    @Test
    void aValueThatHoldsItselfIsABadRow() {
        List<Object> endless = new ArrayList<>();
        endless.add(List.of(endless));

        assertThatThrownBy(() -> text(write.jsonLines(FILE, Value.class), new Value(endless)))
                .isInstanceOf(BadItemException.class)
                .hasMessageContaining("nested more than 100 deep");
    }

    @Test
    void halfACharacterIsABadRow() {
        assertThatThrownBy(() -> text(write.jsonLines(FILE, Value.class), new Value("\uD83D")))
                .isInstanceOf(BadItemException.class);
    }

    @Test
    void aPlaceThatCannotBeWrittenSaysWhatToDo() {
        assertThatThrownBy(() -> write.jsonLines("s3://bucket/out.jsonl"))
                .hasMessageContaining("io.clusterboost:batch-s3");
        assertThatThrownBy(() -> write.jsonLines("https://files.example/out.jsonl"))
                .hasMessageContaining("deliver");
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    private static <T> String text(JsonLinesExport<T> export, T... items) {
        return new String(export.stage("run", List.of(items)), UTF_8);
    }
}
