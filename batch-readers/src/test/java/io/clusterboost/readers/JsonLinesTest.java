package io.clusterboost.readers;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.mapping.Column;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesTest extends CsvFixture {

    record Row(long id, String name) {}

    record Amount(BigDecimal amount) {}

    record Line(String itemCode, BigDecimal price) {}

    @SuppressWarnings("ArrayRecordComponent") // Users' records have them.
    record Order(List<Line> lines, Map<String, Integer> stock, int[] sizes, String raw) {}

    record Sender(String sender, LocalDate day) {}

    record Totals(int rows, BigDecimal total) {}

    private static final Frame<Sender, Totals> FRAME =
            Frame.of("H", Sender.class, "T", Totals.class).count(Totals::rows).sum("amount", Totals::total);

    private static final String FRAMED = """
            {"type":"H","day":"2027-01-03","sender":"ACME"}
            {"type":"D","amount":1.125}
            {"type":"D","amount":2}
            {"type":"T","total":3.125,"rows":2}
            """;

    @Test
    void keysComeInAnyOrderAndSpellingAndMayBeLeftOut() {
        assertThat(Reading.all(read.jsonLines(json("""
                {"id":1,"name":"a\\n\\u00e4"}

                 { "other" : [ {"id":9} ], "NAME" : "", "id" : "2" }\t
                {"id":3,"name":null,"_id":7}
                {"_id":7,"id":4}"""), Row.class)))
                .containsExactly(new Row(1, "a\nä"), new Row(2, ""), new Row(3, null), new Row(4, null));
    }

    @Test
    void aKeyThatOnlyTheLastLineHasIsNotLost() {
        Path file = json("{\"id\":1}\n".repeat(20_000) + "{\"id\":2,\"name\":\"late\"}\n");
        List<Column> table = List.of(new Column("id", Long.class, true), new Column("name", String.class, false, true));

        assertThat(Reading.all(read.jsonLines(file).shapedFor(table)))
                .last()
                .isEqualTo(Map.of("id", 2L, "name", "late"));
    }

    @Test
    void aColumnThatNoLineHasIsLeftToItsDefault() {
        List<Column> table = List.of(new Column("id", Long.class, false, true), new Column("name", String.class, true));

        assertThat(Reading.all(read.jsonLines(json("{\"name\":\"a\"}")).shapedFor(table)))
                .containsExactly(Map.of("name", "a"));
    }

    @Test
    void aComponentThatNoLineHasIsNullUnlessAKeyIsLeftOver() {
        assertThat(Reading.all(read.jsonLines(json("{\"id\":1}"), Row.class))).containsExactly(new Row(1, null));
        assertThatThrownBy(() -> read.jsonLines(json("{\"id\":1,\"title\":\"a\"}"), Row.class)
                        .plan(1))
                .hasMessageContaining("has no key for name, and nothing takes its 'title'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.500",
                "-0.10",
                "12345678901234567890123456789.01234567890123456789",
                "9007199254740993",
                "1e-30"
            })
    void aNumberKeepsEveryDigit(String number) {
        Path file = json("{\"amount\":\"1,5\"}\n{\"amount\":" + number + "}");

        assertThat(Reading.all(read.jsonLines(file, Amount.class)))
                .extracting(Amount::amount)
                .containsExactly(new BigDecimal("1.5"), new BigDecimal(number));
    }

    @Test
    void mapsWithNoTargetHaveTheTypesOfJson() {
        assertThat(Reading.all(read.jsonLines(
                        json("{\"a\":9223372036854775807,\"b\":1.10,\"c\":true,\"d\":\"1\",\"e\":[{\"f\":1}]}"))))
                .containsExactly(Map.of(
                        "a",
                        Long.MAX_VALUE,
                        "b",
                        new BigDecimal("1.10"),
                        "c",
                        true,
                        "d",
                        "1",
                        "e",
                        List.of(Map.of("f", 1L))));
    }

    @Test
    void nestedValuesBecomeObjectsOrStayText() {
        Order order = Reading.all(read.jsonLines(json("""
                {"lines":[{"item_code":"a","price":1.10},{"item_code":"b"}],"stock":{"x":1},"sizes":[1,2],"raw":{"k": [1.0]}}"""), Order.class)).get(0);

        assertThat(order)
                .usingRecursiveComparison()
                .isEqualTo(new Order(
                        List.of(new Line("a", new BigDecimal("1.10")), new Line("b", null)),
                        Map.of("x", 1),
                        new int[] {1, 2},
                        "{\"k\": [1.0]}"));
    }

    @Test
    void nestedKeysThatBecomeOneAndBooleansForNumbersAreRefused() {
        record Nested(Map<Integer, String> names, List<Integer> sizes, List<Boolean> flags) {}

        assertThat(faults(read.jsonLines(json("""
                {"names":{"1":"a","01":"b"}}
                {"sizes":[true]}
                {"flags":[true]}"""), Nested.class)))
                .satisfiesExactly(
                        keys -> assertThat(keys).endsWith("has two keys that are the same Integer"),
                        flag -> assertThat(flag).endsWith("'true' is not a number"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"text\"",
                "7",
                "{}",
                "[7]",
                "[{\"code\":\"a\"}]",
                "[{\"price\":\"x\"}]",
                "[{\"price\":1,\"price\":2}]"
            })
    void aNestedValueThatDoesNotFitIsABadRow(String lines) {
        assertThat(faults(read.jsonLines(json("{\"lines\":" + lines + "}"), Order.class)))
                .singleElement()
                .asString()
                .startsWith("in.jsonl, line 1, column lines: ");
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {"id":2,"name":"secret            | : the line is not valid JSON near character 23
            {"id":2,"name":                   | : the line is not valid JSON
            {"id":2,"name":[                  | : the line is not valid JSON
            {"id":2},                         | : the line goes on after its object
            {"id":2} {"id":2}                 | : the line goes on after its object
            [2]                               | : the line is not a JSON object
            {"id":2,"id":2}                   | : the object has 'id' twice
            {"id":2.5}                        | , column id: '2.5' is not a whole number
            {"id":9223372036854775808}        | , column id: '9223372036854775808' is not between
            {"id":1e999999999}                | , column id: '1E+999999999' has more than
            {"name":"b"}                      | , column id: '' is empty, but required
            """)
    void aBadLineCostsNoOtherLine(String line, String fault) {
        Source<Row> source = read.jsonLines(json("{\"id\":1,\"name\":\"a\"}\n" + line + "\n{\"id\":3}\n"), Row.class);

        assertThat(faults(source))
                .singleElement()
                .asString()
                .startsWith("in.jsonl, line 2" + fault)
                .doesNotContain("secret");
        assertThat(page(source, page -> {}).items()).containsExactly(new Row(1, "a"), null, new Row(3, null));
    }

    @Test
    void aBadRowIsKeptAsItWasWritten() {
        page(read.jsonLines(json("{\"id\":\"x\",\"name\":\"a\"}\n{oops\n"), Row.class), page -> {
            assertThat(page.fieldsOf(0)).isEqualTo(Map.of("id", "x", "name", "a"));
            assertThat(page.fieldsOf(1)).isEqualTo(Map.of("line", "{oops"));
        });
    }

    @Test
    void nestingHasALimit() {
        String within = "{\"id\":1,\"name\":" + "[".repeat(99) + "]".repeat(99) + "}\n";
        String beyond = "{\"id\":2,\"name\":" + "[".repeat(100) + "]".repeat(100) + "}\n";

        assertThat(faults(read.jsonLines(json(within + beyond), Row.class)))
                .containsExactly("in.jsonl, line 2: the object is nested more than 100 deep");
    }

    @Test
    void aLineHasALimit() {
        assertThatThrownBy(() -> read.jsonLines(json("{\"name\":\"" + "a".repeat(200) + "\"}\n"))
                        .maxRowBytes(100)
                        .plan(1))
                .hasMessageContaining("line 1: the row is longer than 100 bytes");
    }

    @Test
    void theKeysOfMapsHaveALimit() {
        Path file = json(IntStream.rangeClosed(0, 1000)
                .mapToObj(n -> "{\"k" + n + "\":1}\n")
                .collect(Collectors.joining()));

        assertThatThrownBy(() -> read.jsonLines(file).plan(1)).hasMessageContaining("more than 1000 different keys");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[{\"id\":1}]", "[\n{\"id\":1},\n{\"id\":2}\n]", "{\n\"id\":1\n}"})
    void otherJsonIsRefused(String text) {
        assertThatThrownBy(() -> read.jsonLines(json(text), Row.class).plan(1))
                .hasMessageContaining("is not JSON Lines");
    }

    @Test
    void aFileThatEndsWithinAnyRowIsRefused() {
        String last = "{\"id\":12,\"name\":\"b\"}";
        for (int kept = 1; kept < last.length(); kept++) {
            Path file = json("{\"id\":1,\"name\":\"a\"}\n" + last.substring(0, kept));

            assertThatThrownBy(() -> read.jsonLines(file, Row.class).plan(1))
                    .hasMessageContaining("line 2: the file ends within a row");
        }
    }

    @Test
    void aFrameIsReadByName() {
        assertThat(Reading.all(read.jsonLines(json(FRAMED), Amount.class).framed(FRAME)))
                .hasSize(2)
                .first()
                .isEqualTo(new Framed<>(
                        new Sender("ACME", LocalDate.of(2027, 1, 3)),
                        new Amount(new BigDecimal("1.125")),
                        new Totals(2, new BigDecimal("3.125"))));
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource(delimiter = '|', textBlock = """
            "rows":2   | "rows":3   | the trailer states 3 for the rows
            3.125      | 3.126      | the rows add up to 3.125
            :"T"       | :"D"       | does not end with a trailer whose first value is 'T'
            :"H"       | :"D"       | does not begin with a header record
            sender     | from       | the header record is no Sender, as it has no sender
            """)
    void aWrongFrameRefusesTheFile(String right, String wrong, String message) {
        assertThatThrownBy(() -> read.jsonLines(json(FRAMED.replace(right, wrong)), Amount.class)
                        .framed(FRAME)
                        .plan(1))
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aPatternOfFilesInAnyEncodingSplitsAndResumes(String lineEnd) throws IOException {
        List<Row> rows = IntStream.range(0, 7000)
                .mapToObj(id -> new Row(id, "\uD83D\uDE00 ä " + id))
                .toList();
        BiFunction<Integer, Integer, String> text = (from, to) -> rows.subList(from, to).stream()
                .map(row -> "{\"id\":" + row.id() + ",\"name\":\"" + row.name() + "\"}"
                        + lineEnd.repeat(1 + (int) row.id() % 2))
                .collect(Collectors.joining());
        file("a.jsonl", text.apply(0, 6000).getBytes(UTF_8));
        file("b.jsonl.gz", gzipped(text.apply(6000, 6500).getBytes(UTF_8)));
        file("c.jsonl", ("\uFEFF" + text.apply(6500, 7000)).getBytes(UTF_16LE));

        assertThat(Reading.disturbed(read.jsonLines(folder + "/*.jsonl*", Row.class), lineEnd.hashCode(), 700))
                .isEqualTo(rows);
    }

    @Test
    void aChangedFileIsAnObstacle() {
        String settings =
                read.jsonLines(json("{\"id\":1}\n"), Row.class).plan(1).settings();

        assertThat(read.jsonLines(json("{\"id\":2}\n"), Row.class).obstacle(settings))
                .get()
                .asString()
                .contains("differs");
    }

    @Test
    void rowsAreGrouped() {
        assertThat(Reading.all(read.jsonLines(json("{\"id\":1}\n{\"id\":1}\n{\"id\":2}"), Row.class)
                        .groupBy("id")))
                .extracting(List::size)
                .containsExactly(2, 1);
    }

    private Path json(String text) {
        return file("in.jsonl", text.getBytes(UTF_8));
    }
}
