package io.clusterboost.readers.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.columns.Equality;
import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.readers.CsvFixture;
import io.clusterboost.readers.CsvSource;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.blocks.FileInputs;
import io.clusterboost.readers.internal.csv.CsvFormat;
import io.clusterboost.readers.internal.file.FileOptions;
import io.clusterboost.readers.internal.file.PlannedFiles;
import java.nio.file.Path;
import java.sql.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileKeysTest extends CsvFixture {

    record Numbered(long id, int n) {}

    private static final List<KeyColumn> CODE = List.of(new KeyColumn(
            new Equality(
                    new TableColumn("code", Types.VARCHAR, "text", 0, 0, String.class, false, TableColumn.Filling.NONE),
                    Equality.Kind.EXACT,
                    ""),
            value -> value,
            true));

    private static final List<String> ODD_TEXTS = List.of("a", "ä", "a,b", "a\"b", "a\nb", "a\r\nb");

    @ParameterizedTest
    @ValueSource(longs = {2, 1000})
    void findsARepeatWhereTheReaderDoesHoweverItIsQuoted(long keysInMemory) {
        Random random = new Random(keysInMemory);
        for (int round = 0; round < 40; round++) {
            StringBuilder text = new StringBuilder("note,code,n");
            Set<String> codes = new HashSet<>();
            boolean distinct = true;
            for (int line = 0; line < 5; line++) {
                String code = ODD_TEXTS.get(random.nextInt(ODD_TEXTS.size())) + random.nextInt(2);
                distinct &= codes.add(code);
                text.append(round % 2 == 0 ? "\n" : "\r\n\r\n")
                        .append(field(ODD_TEXTS.get(random.nextInt(ODD_TEXTS.size())), random) + ","
                                + field(code, random) + ",1");
            }

            assertThat(distinction(text.toString(), keysInMemory).doubt().isEmpty())
                    .as(text.toString())
                    .isEqualTo(distinct);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "007", "+7", " 7", "\"7\"", "8", "-7", "70", "1234567890123456789"})
    void aLeadingNumberIsOneKeyHoweverItIsSpelled(String spelled) {
        Distinction found = ofNumbers("id,n\n7,1\n900000,1\n0,1\n" + spelled + ",1\n");

        assertThat(found.doubt().isEmpty()).isEqualTo(Long.parseLong(spelled.replaceAll("[\" ]", "")) != 7);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 150_000, 300_000})
    void aRepeatOfAShuffledNumberIsFoundHoweverFarAway(int last) {
        String ids = IntStream.range(0, 300_000)
                .mapToObj(n -> Long.toString(n * 7919L % 300_000))
                .collect(Collectors.joining(",1\n", "id,n\n", ",1\n"));

        assertThat(ofNumbers(ids + last + ",1\n").doubt().isEmpty()).isEqualTo(last == 300_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 19_998, 20_000})
    void theOtherFormatsHaveTheirKeysCompared(int lastCode) {
        List<String> codes = IntStream.concat(IntStream.range(0, 20_000), IntStream.of(lastCode))
                .mapToObj("%08d"::formatted)
                .toList();
        Path json = file(
                "in.jsonl",
                codes.stream()
                        .collect(Collectors.joining("\"}\n{\"code\":\"", "{\"code\":\"", "\"}"))
                        .getBytes(UTF_8));

        for (Source<?> source : List.of(
                read.jsonLines(json),
                read.fixedWidth(file(String.join("\n", codes)), new FixedLayout().text("code", 8)))) {
            assertThat(source.traits()
                            .distinctIn(source.plan(1).settings(), CODE, false)
                            .doubt()
                            .isEmpty())
                    .isEqualTo(lastCode == 20_000);
        }
    }

    @Test
    void keysBeyondTheMemoryAreInDoubt() {
        String codes =
                IntStream.range(0, 40).mapToObj(n -> "k" + n).collect(Collectors.joining(",1\n", "code,n\n", ",1"));

        assertThat(distinction(codes, 2).doubt()).contains("too many keys");
    }

    private static String field(String value, Random random) {
        return value.matches("[aä]\\d?") && random.nextBoolean() ? value : '"' + value.replace("\"", "\"\"") + '"';
    }

    private Distinction distinction(String text, long keysInMemory) {
        PlannedFiles files = PlannedFiles.plan(
                new FileInputs(Storages.BUILT_IN).of(file(text).toString()),
                new FileOptions(CsvFormat.USUAL),
                Shape.maps(List.of()));
        return new FileKeys(files, "in.csv", CODE, keysInMemory).distinction();
    }

    private Distinction ofNumbers(String text) {
        TableColumn id = new TableColumn("id", Types.BIGINT, "int8", 0, 0, Long.class, false, TableColumn.Filling.NONE);
        List<KeyColumn> key = List.of(new KeyColumn(new Equality(id, Equality.Kind.EXACT, ""), value -> value, true));
        CsvSource<Numbered> source = read.csv(file(text), Numbered.class);

        return source.traits().distinctIn(source.plan(1).settings(), key, false);
    }
}
