package io.clusterboost.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.mapping.SealedTerms;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedWidthTest extends CsvFixture {

    record Payment(long id, String name, BigDecimal amount, LocalDate due) {}

    record Sender(String sender, LocalDateTime made) {}

    record Totals(int rows, BigDecimal total) {}

    private static final FixedLayout ROW = new FixedLayout()
            .constant("D")
            .number("id", 4)
            .digits("amount", 6, 2)
            .date("due", "ddMMyyyy")
            .skip(1)
            .text("name", 4);
    private static final String ANN = "D   100125004032024-Ann ";
    private static final Payment FIRST = new Payment(1, "Ann", new BigDecimal("12.50"), LocalDate.of(2024, 3, 4));
    private static final String FRAMED = "HACME2027-01-03 0930    \n" + ANN + "\n" + ANN + "\nT002025000\n";

    @Test
    void fieldsAreCutByCharactersAndSpacesAreNull() {
        assertThat(Reading.all(payments(ANN + "\r\n\r\nD  22               \uD83D\uDE00ä \uD83D\uDE00\r\n\u001a")))
                .containsExactly(FIRST, new Payment(22, "\uD83D\uDE00ä \uD83D\uDE00", null, null));
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({
        "-01250,-12.50",
        "01250-,-12.50",
        "+01250,12.50",
        "'     5',0.05",
        "'    -5',-0.05",
        "000000,0.00",
        "999999,9999.99"
    })
    void digitsHaveTheirDecimalPlacesImplied(String field, BigDecimal amount) {
        assertThat(Reading.all(payments(ANN.replace("001250", field))))
                .extracting(Payment::amount)
                .containsExactly(amount);
    }

    @ParameterizedTest
    @ValueSource(strings = {"012.50", "01,250", "1250  ", "00125}", "-1250-", "     -"})
    void anythingElseAmongDigitsIsABadRow(String field) {
        assertThat(faults(payments(ANN.replace("001250", field))))
                .singleElement()
                .asString()
                .startsWith("in.txt, line 1, column amount: ");
    }

    @Test
    void aDateOfZerosIsNullOnlyByAMarker() {
        FixedWidthSource<Payment> source = payments(ANN.replace("04032024", "00000000"));

        assertThat(faults(source)).singleElement().asString().contains("column due");
        assertThat(Reading.all(source.nullMarkers("", "00000000")).get(0).due()).isNull();
    }

    @Test
    void aLineThatDoesNotFitIsABadRow() {
        assertThat(faults(payments(String.join(
                        "\n", ANN + " ", ANN.strip(), ANN.replace('D', 'X'), ANN.replace("0403", "3102"), ANN))))
                .zipSatisfy(
                        List.of(
                                "line 1: the line has 25 characters, not 24",
                                "line 2: the line has 23 characters, not 24",
                                "line 3: the line does not have 'D' at character 1",
                                "line 4, column due: "),
                        (fault, expected) -> assertThat(fault).contains(expected));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatEndsWithinAnyRowIsRefused(boolean trimmed) {
        FixedLayout layout = new FixedLayout().number("id", 4).text("name", 4);
        for (int kept = 1; kept < 8; kept++) {
            FixedWidthSource<?> source = read.fixedWidth(file("   1Ann \n" + "   2Bob ".substring(0, kept)), layout);

            assertThatThrownBy(() -> (trimmed ? source.trimmedLines() : source).plan(1))
                    .hasMessageContaining("line 2: the file ends within a row, so it has been cut short");
        }
    }

    @Test
    void trimmedLinesAreTakenOnlyOnRequest() {
        FixedWidthSource<Payment> source = payments(ANN.strip() + "\n");

        assertThatThrownBy(() -> source.plan(1)).hasMessageContaining("set trimmedLines");
        assertThat(Reading.all(source.trimmedLines())).containsExactly(FIRST);
    }

    @Test
    void trimmedLinesMayGoOnWithSpacesAndNothingElse() {
        assertThat(faults(payments(ANN + "   \n" + ANN + "  x\n").trimmedLines()))
                .containsExactly("in.txt, line 2: the line has 27 characters, not 24");
    }

    @Test
    void aLineThatIsPaddedByBytesIsNotTakenForATrimmedOne() {
        FixedLayout layout =
                new FixedLayout().text("name", 5).digits("cents", 4).text("note", 4);
        FixedWidthSource<?> source = read.fixedWidth(file("Zoë 01251st \nZoë  0125abc\nAnn  01252nd \n"), layout);

        assertThat(faults(source)).hasSize(2).allMatch(fault -> fault.contains("12 characters in 13 bytes"));
        assertThat(faults(source.trimmedLines()))
                .singleElement()
                .asString()
                .startsWith("in.csv, line 1: the line has 12 characters in 13 bytes");
    }

    @Test
    void aBlankLineOfFullWidthIsARowOfNulls() {
        assertThat(Reading.all(read.fixedWidth(file("ab\n  \ncd\n"), new FixedLayout().text("a", 2))))
                .extracting(row -> row.get("a"))
                .containsExactly("ab", null, "cd");
    }

    @Test
    void theFirstLinesCanBeSkipped() {
        assertThat(Reading.all(
                        payments("Zahlungen im März\r\nid amount\r\n" + ANN).skipLines(2)))
                .containsExactly(FIRST);
    }

    @Test
    void aMainframesCharsetIsRead() {
        Charset ebcdic = Charset.forName("IBM037");

        assertThat(Reading.all(read.fixedWidth(file("in.txt", (ANN + "\n").getBytes(ebcdic)), Payment.class, ROW)
                        .charset(ebcdic)))
                .containsExactly(FIRST);
    }

    @Test
    void aFrameIsReadByItsLayouts() {
        assertThat(Reading.all(framed(FRAMED)))
                .hasSize(2)
                .first()
                .isEqualTo(new Framed<>(
                        new Sender("ACME", LocalDateTime.of(2027, 1, 3, 9, 30)),
                        FIRST,
                        new Totals(2, new BigDecimal("25.000"))));
    }

    @Test
    void theDigitsOfATrailerHaveOneReadingWhateverTheDecimalMark() {
        assertThat(Reading.all(framed(FRAMED).decimalMark(',')).get(0).trailer().total())
                .isEqualTo("25.000");
    }

    @Test
    void aFramedFileThatIsCutAnywhereIsRefused() {
        for (int kept = 0; kept < FRAMED.length() - 1; kept++) {
            Source<?> source = framed(FRAMED.substring(0, kept));

            assertThatThrownBy(() -> source.plan(1)).isInstanceOf(BadDataException.class);
        }
    }

    @Test
    void aWrongSumRefusesTheFile() {
        assertThatThrownBy(() -> framed(FRAMED.replace("025000", "025010")).plan(1))
                .hasMessageContaining("line 4: the trailer states 25.010 for the sum of amount");
    }

    @Test
    void anotherLayoutIsAChangeThatNobodyCanAccept() {
        Path file = file("1234\n");
        Source<?> before = read.fixedWidth(file, new FixedLayout().digits("a", 4, 2));
        String settings = before.plan(1).settings();

        assertThat(SealedTerms.of(before.terms(settings))
                        .changeTo(read.fixedWidth(file, new FixedLayout().digits("a", 4, 1))
                                .terms(settings))
                        .names())
                .containsExactly("the source's layout");
    }

    @Test
    void aPatternOfFilesSplitsAndResumes() throws IOException {
        BiFunction<Integer, Integer, byte[]> text = (from, to) -> IntStream.range(from, to)
                .mapToObj(id -> ANN.replace("   1", "%4d".formatted(id)) + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        file("a.txt", text.apply(0, 8000));
        file("b.txt.gz", gzipped(text.apply(8000, 9000)));

        assertThat(Reading.disturbed(read.fixedWidth(folder + "/*.txt*", Payment.class, ROW), 3, 900))
                .extracting(Payment::id)
                .isEqualTo(LongStream.range(0, 9000).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"yyMMdd", "yyyyMM", "ddMMMyyyy", "yyyyMMdddd"})
    void aDatePatternThatLeavesDoubtIsRefused(String pattern) {
        assertThatThrownBy(() -> new FixedLayout().date("due", pattern)).hasMessageContaining("needs yyyy, MM and dd");
    }

    private FixedWidthSource<Payment> payments(String text) {
        return read.fixedWidth(file("in.txt", text.getBytes(UTF_8)), Payment.class, ROW);
    }

    private FixedWidthSource<Framed<Sender, Payment, Totals>> framed(String text) {
        return payments(text)
                .framed(Frame.of("H", Sender.class, "T", Totals.class)
                        .count(Totals::rows)
                        .sum("amount", Totals::total))
                .headerLayout(new FixedLayout().constant("H").text("sender", 4).date("made", "yyyy-MM-dd HHmm"))
                .trailerLayout(new FixedLayout().constant("T").digits("rows", 3).digits("total", 6, 3));
    }
}
