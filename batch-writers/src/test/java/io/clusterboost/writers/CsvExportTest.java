package io.clusterboost.writers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import io.clusterboost.mapping.internal.storage.LocalTarget;
import io.clusterboost.writers.internal.export.CsvLines;
import io.clusterboost.writers.internal.export.ExportOptions;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class CsvExportTest {

    record Note(String text, Object value) {}

    private final Writers write = new Writers(new SimpleDriverDataSource());
    private final CsvExport<Note> notes = write.csv(Path.of("notes.csv"), Note.class);

    private static String line(CsvExport<Note> export, String text, Object value) {
        return new String(export.stage("run", List.of(new Note(text, value))), UTF_8);
    }

    @Test
    void aFormulaStaysTextAndANumberStaysANumber() {
        assertThat(line(notes, "=1+1", new BigDecimal("-5E+3"))).isEqualTo("'=1+1,-5000\n");
        assertThat(line(notes, "\t@SUM(A1)", -1.5e-9)).isEqualTo("\"'\t@SUM(A1)\",-1.5E-9\n");
        assertThat(line(notes, "-2+3", "-2.50")).isEqualTo("'-2+3,-2.50\n");
        assertThat(line(notes, "a;=1", "+cmd")).isEqualTo("\"a;=1\",'+cmd\n");
        assertThat(line(notes.forPrograms(), "=1+1", "+cmd")).isEqualTo("=1+1,+cmd\n");
        ExportOptions named = new ExportOptions(new LocalTarget(Path.of("maps.csv")), Map.class);
        named.columns = List.of("=x");
        assertThat(new CsvLines(named).header()).asString(UTF_8).isEqualTo("'=x\n");
    }

    @Test
    void oddValuesAndPlainItemsHaveASpelling() {
        assertThat(line(notes, "a", new int[] {1, 2})).isEqualTo("a,\"{\"\"1\"\",\"\"2\"\"}\"\n");
        assertThat(line(notes, "a", LocalDate.MAX)).isEqualTo("a,infinity\n");
        assertThat(write.csv(Path.of("s.csv"), String.class).stage("run", List.of("x")))
                .asString(UTF_8)
                .isEqualTo("x\n");
    }

    @Test
    void nullAndEmptyTextDiffer() {
        assertThat(line(notes.separator(';').crlf(), "", null)).isEqualTo("\"\";\r\n");
    }

    @Test
    void numbersAndDatesAreSpelledAsJavaSpellsThem() {
        Random random = new Random(5);
        List<Object> values = new ArrayList<>(
                List.of(Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, 0, LocalDate.MAX.minusDays(1)));
        for (int round = 0; round < 2000; round++) {
            long number = random.nextLong() >> random.nextInt(64);
            Collections.addAll(
                    values,
                    number,
                    BigDecimal.valueOf(number, random.nextInt(-2, 22)),
                    LocalDateTime.ofEpochSecond(number % 400_000_000_000L, round % 3, ZoneOffset.UTC),
                    LocalDateTime.ofEpochSecond(30L * round, round % 7 * (int) Math.pow(10, round % 9), ZoneOffset.UTC),
                    LocalDate.ofEpochDay(number % 4_000_000));
        }

        for (Object value : values) {
            assertThat(line(notes, null, value))
                    .isEqualTo("," + (value instanceof BigDecimal decimal ? decimal.toPlainString() : value) + "\n");
        }
    }

    @Test
    void anyTextComesBackAsItWas() {
        Random random = new Random(4);
        int[] alphabet = "a,;\"\r\n\t ='é😀".codePoints().toArray();
        Supplier<String> text = () -> random.ints(random.nextInt(6), 0, alphabet.length)
                .mapToObj(at -> Character.toString(alphabet[at]))
                .collect(Collectors.joining());
        List<Note> rows = Stream.generate(() -> new Note(text.get(), text.get()))
                .limit(2000)
                .toList();

        String file = new String(notes.forPrograms().stage("run", rows), UTF_8);

        assertThat(CsvReader.builder().ofCsvRecord(file).stream()
                        .map(row -> new Note(row.getField(0), row.getField(1))))
                .isEqualTo(rows);
    }

    @Test
    void whatCannotBeWrittenNamesItsItemAndColumn() {
        assertThatThrownBy(() -> notes.charset(StandardCharsets.ISO_8859_1)
                        .stage("run", List.of(new Note("é", 1), new Note("€", 1))))
                .isInstanceOfSatisfying(
                        BadItemException.class, bad -> assertThat(bad.index()).isOne())
                .hasMessageContaining("column text", "ISO-8859-1");
        assertThatThrownBy(() -> notes.columns("txet").terms()).hasMessageContaining("no txet to export");
        assertThatThrownBy(() -> write.csv(Path.of("m.csv")).columns("b").stage("run", List.of(Map.of("a", 1))))
                .hasMessageContaining("no b to export");
    }
}
