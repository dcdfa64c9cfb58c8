package io.clusterboost.readers;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.core.io.InputStreamResource;

class CsvLayoutTest extends CsvFixture {

    record Tree(int id, String commonName) {}

    private static final List<Tree> TREES = List.of(new Tree(1, "Oak"), new Tree(2, "Ash, red"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,common_name\n1, Oak\n2, \"Ash, red\"\n",
                "id,common_name,\n1,Oak,tall\n2,\"Ash, red\",old\n",
                "id, common_name\n1, Oak\n2,\"Ash, red\"",
                "\uFEFF\"id\",\"commonName\"\r\n1,Oak\r\n2,\"Ash, red\"\r\n",
                "\uFEFFid;Common Name\r1;Oak\r2;Ash, red\r",
                "COMMON_NAME\tID\nOak\t1\nAsh, red\t2\n\u001a",
                " id |common-name\n1|Oak\n\n|\n  \n 2 |Ash, red\n\n",
                "Trees of 5\" and up\n\n\nid,common_name\n1,Oak\n2,\"Ash, red\"\n",
                "\"Trees\" of 2024;;\n;;\nid;note;common_name\n1;;Oak\n2;\"a\nb\";Ash, red\n",
                "sep=;\nid;\"common\nname\";\n1;Oak;\n2;Ash, red;\n",
                "id,common_name\n1,Oak,\n2,\"Ash, red\",\n",
                "id, common_name\n1, Oak\n2, \"Ash, red\"\n",
                ",id,common_name\n0,1,Oak\n1,2,\"Ash, red\"\n"
            })
    void loadsLikeTheCleanFile(String csv) {
        assertThat(Reading.all(read.csv(file(csv), Tree.class))).isEqualTo(TREES);
        assertThat(Reading.all(read.csv(file(csv))))
                .as("with no names to look for")
                .extracting(row -> row.get("commonName"))
                .containsExactly("Oak", "Ash, red");
    }

    @Test
    void theWantedNamesTellAHeaderFromATitleOfTheSameWidth() {
        assertThat(Reading.all(read.csv(file("Trees, by id\nid,common_name\n1,Oak\n2,\"Ash, red\""), Tree.class)))
                .isEqualTo(TREES);
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                arguments("", "in.csv is empty"),
                arguments("id,name\n1,Oak", "no column for commonName of Tree. Its columns are 'id', 'name'"),
                arguments("1,Oak\n2,Ash", "no column for id, commonName"),
                arguments("id,common_name,id\n1,Oak,2", "both match 'id'"),
                arguments("id,common_name,\n1,Ash, red\n2,Oak,\n3,Elm,", "line 2: the row has 3 fields, not 2"),
                arguments("id,common_name\n1,Oak\n2", "line 3: the row has 1 field, not 2"),
                arguments("id,common_name\n1,Oak\nid,common_name\n2,Ash", "line 3: the row repeats the header"),
                arguments("id,common_name\n1,Ash, red", "line 2: the row has 3 fields, not 2"),
                arguments("id,common_name,note\n1,Oak,\n2,Ash, red,", "line 3: the row has 4 fields, not 3"),
                arguments("id,common_name\n1,Oak\n2,\"Ash\n3,Elm\n", "line 3: a quote is never closed"),
                arguments("id,common_name\n1,\"Oak\n2,\"Ash\"\n", "line 2: text follows a closing quote"),
                arguments("id,common_name\n1,\"Oak\n" + "2,Ash\n".repeat(2_000_000), "line 2: the row is longer than"),
                arguments("id,common_name\n1,\"a\nb\"\n,Ash", "line 4, column id: '' is empty, but required"),
                arguments("PK\3\4\24\0\0\0", "Save a workbook as CSV"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("refused")
    void namesThePlaceOfAFault(String csv, String message) {
        assertThatThrownBy(() -> Reading.all(read.csv(file(csv), Tree.class)))
                .isInstanceOf(BadDataException.class)
                .hasMessageStartingWith("in.csv")
                .hasMessageContaining(message);
    }

    @Test
    void readsWithoutAHeaderOrUnderOtherNames() {
        Path bare = file("\uFEFF1;Oak\r\n2;Ash, red\r\n");
        assertThat(Reading.all(read.csv(bare, Tree.class).noHeader())).isEqualTo(TREES);
        assertThat(Reading.all(read.csv(bare).noHeader()).get(0)).isEqualTo(Map.of("column1", "1", "column2", "Oak"));
        assertThat(Reading.all(read.csv(file(""), Tree.class).noHeader())).isEmpty();

        CsvSource<Tree> foreign = read.csv(file("Baum:Nr\nOak:1\n'Ash, red':2"), Tree.class);
        assertThat(Reading.all(foreign.separator(':').quote('\'').columns("commonName", "id")))
                .isEqualTo(TREES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"Blue\" and other songs", "\"Heroes"})
    void aQuoteThatIsTextNamesTheSettingThatReadsIt(String title) {
        CsvSource<Tree> source = read.csv(file("id\tcommon_name\n1\t" + title + "\n2\tAsh\n"), Tree.class);

        assertThatThrownBy(() -> source.plan(1)).hasMessageContainingAll("line 2", "noQuotes");
        assertThat(Reading.all(source.noQuotes())).containsExactly(new Tree(1, title), new Tree(2, "Ash"));
    }

    @Test
    void withNoQuotesAnyTextIsReadAsItStands() {
        Random random = new Random(7);
        List<String> pieces = List.of("\"", "\"\"", "'", "a", " ", "\0", "\\", "\uD83D\uDC00");
        List<Tree> trees = IntStream.range(0, 12_000)
                .mapToObj(id -> new Tree(
                        id,
                        random.ints(1 + id % 6, 0, pieces.size())
                                .mapToObj(pieces::get)
                                .collect(joining())))
                .toList();
        Path file = file(trees.stream()
                .map(tree -> tree.commonName() + "\t" + tree.id())
                .collect(joining("\n", "common_name\tid of the tree\n", "")));

        assertThat(Reading.all(read.csv(file, Tree.class).noQuotes().columns("commonName", "id")))
                .isEqualTo(trees);
    }

    @Test
    void aValueUnderNoNameNamesTheSettingThatReadsIt() {
        var source = read.csv(file("Date,Text,Amount,\nMon,Rent,5,\nTue,Refund,7,CR\nWed,Fee,1,\n"));

        assertThatThrownBy(() -> Reading.all(source)).hasMessageContainingAll("line 3", "all 4 fields", "columns");
        assertThat(Reading.all(source.columns("day", "note", "sum", "sign")))
                .extracting(row -> row.get("sign"))
                .containsExactly(null, "CR", null);
        assertThat(Reading.all(source.columns("day", "note", "sum", "")).get(1))
                .isEqualTo(Map.of("day", "Tue", "note", "Refund", "sum", "7"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Text,Amount,", "Text,Amount", "Text,Amount,,"})
    void fieldsBeyondTheHeadersNamesCanBeNamed(String header) {
        var source = read.csv(file(header + "\nRent,5,DR\nRefund,7,CR\n"));

        assertThat(Reading.all(source.columns("text", "amount", "sign")))
                .extracting(row -> row.get("sign"))
                .containsExactly("DR", "CR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Text;Amount;", "Text;Amount"})
    void aFieldThatMostRowsLackCanBeNamed(String header) {
        var source = read.csv(file(header + "\n" + "Rent;5\n".repeat(300) + "Refund;7;CR\nFee;1;\nTax;2\n"));

        assertThat(Reading.all(source.columns("text", "amount", "sign")))
                .extracting(row -> row.get("sign"))
                .hasSize(303)
                .endsWith(null, "CR", null, null);
    }

    @Test
    void aRowMayNotLackAFieldThatMostRowsFill() {
        var source = read.csv(file("Text,Amount,\nRent,5,DR\nRefund,7,CR\n1,DR\n"));

        assertThatThrownBy(() -> Reading.all(source.columns("text", "amount", "sign")))
                .hasMessageContaining("line 4: the row has 2 fields, not 3");
    }

    @Test
    void aTitleDoesNotPassForAHeaderThatLacksNames() {
        var source = read.csv(file("Account,Smith,\nText,Amount,Sign\nRent,5,DR\nRefund,7,CR\n"));

        assertThatThrownBy(() -> source.columns("a", "b", "c").plan(1))
                .hasMessageContaining("line 1: the header has 2 columns, but 3 names");
    }

    @Test
    void aBadByteGivesItsLineAndTheSetting() {
        Charset windows = Charset.forName("windows-1252");
        Path file = file("in.csv", "city,fee\nBonn,4\nGrünau,5€".getBytes(windows));

        assertThatThrownBy(() -> read.csv(file).plan(1)).hasMessageContainingAll("line 3", "UTF-8", "charset");
        assertThat(Reading.all(read.csv(file).charset(windows)).get(1))
                .isEqualTo(Map.of("city", "Grünau", "fee", "5€"));
    }

    @Test
    void aByteOrderMarkNamesTheCharset() {
        String text = "x" + "😀".repeat(9000);
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE, Charset.forName("UTF-32LE"))) {
            Path file = file("in.csv", ("\uFEFFa\n" + text).getBytes(charset));
            assertThat(Reading.all(read.csv(file))).containsExactly(Map.of("a", text));
        }
        byte[] whole = "\uFEFFa\nb\nc".getBytes(UTF_16LE);
        Path cut = file("in.csv", Arrays.copyOf(whole, whole.length - 1));
        assertThatThrownBy(() -> read.csv(cut).plan(1)).hasMessageContaining("line 3: the text is not valid UTF-16LE");
    }

    @Test
    void anOptionalColumnMayBeAbsentButNotPerhapsRenamed() {
        List<Column> target = List.of(new Column("id", Long.class, false), new Column("price", Integer.class, false));
        CsvSource<Map<String, Object>> renamed =
                read.csv(file("renamed.csv", "id,cost\n1,2".getBytes(UTF_8))).shapedFor(target);

        assertThatThrownBy(() -> renamed.plan(1))
                .hasMessageContaining("no column for price, and nothing takes its 'cost'");
        for (Source<Map<String, Object>> settled : List.of(
                renamed.ignore("cost"),
                renamed.ignore("price"),
                read.csv(file("ID\n1")).shapedFor(target))) {
            assertThat(Reading.all(settled)).containsExactly(Map.of("id", 1L));
        }
    }

    @Test
    void aColumnWithADefaultMayBeAbsentButNotMisspelled() {
        List<Column> target =
                List.of(new Column("id", Long.class, false), new Column("price", Integer.class, false, true));

        assertThat(Reading.all(read.csv(file("note,ID\nx,1")).shapedFor(target)))
                .containsExactly(Map.of("id", 1L));
        for (String slip : List.of("prise", "pirce", "prices", "Price (EUR)")) {
            assertThatThrownBy(() -> read.csv(file("id," + slip + "\n1,2"))
                            .shapedFor(target)
                            .plan(1))
                    .hasMessageContaining("no column for price, and nothing takes its '" + slip);
        }
    }

    @Test
    void aStreamThatCanBeReadOnceIsOnePartitionAndResumes() {
        Function<String, Source<Long>> stream =
                text -> read.csv(new InputStreamResource(new ByteArrayInputStream(text.getBytes(UTF_8))), Long.class);
        ExecutionContext context = new ExecutionContext();

        assertThat(stream.apply("n\n1\n2\n3").plan(3, 1).ranges()).hasSize(1);
        assertThat(Reading.some(stream.apply("n\n1\n2\n3"), context, 1)).containsExactly(1L);
        assertThatThrownBy(() -> Reading.some(stream.apply("n\n7\n2\n3"), context, 9))
                .hasMessageContaining("differs");
        assertThat(Reading.some(stream.apply("n\n1\n2\n3"), context, 9)).containsExactly(2L, 3L);
    }

    @Test
    void postgresOwnValuesThatAreNotFiniteLoad() {
        List<Column> target =
                List.of(new Column("amount", BigDecimal.class, true), new Column("due", LocalDate.class, true));

        assertThat(Reading.all(read.csv(file("amount,due\nNaN,infinity")).shapedFor(target)))
                .containsExactly(Map.of("amount", Double.NaN, "due", LocalDate.MAX));
    }

    @Test
    void aHeaderThatIsNarrowerThanItsRowsIsNoTitle() {
        assertThatThrownBy(() -> Reading.all(read.csv(file("a,b\n1,2,3\n4,5,6"))))
                .hasMessageContaining("line 2: the row has 3 fields");
    }

    @Test
    void aBetterHeaderFurtherDownNeverDropsTheRowsAboveIt() {
        List<Column> target = Stream.of("id", "name", "city")
                .map(name -> new Column(name, String.class, false))
                .toList();

        for (String first : List.of("id,name\n1,a\n", "id\n1\n", "1,a,x\n2,b,y\n")) {
            assertThatThrownBy(() -> Reading.all(
                            read.csv(file(first + "id,name,city\n3,c,z")).shapedFor(target)))
                    .isInstanceOf(BadDataException.class);
        }
        assertThat(Reading.all(read.csv(file("People\nname\nAda")).shapedFor(target)))
                .containsExactly(Map.of("name", "Ada"));
    }

    @Test
    void aValueThatEqualsANameIsNoHeader() {
        List<Column> target = List.of(new Column("kind", String.class, false));

        assertThatThrownBy(() -> read.csv(file("a,b\n1,nice\n2,kind\n3,good"))
                        .shapedFor(target)
                        .plan(1))
                .hasMessageContaining("no column for kind");
    }

    @Test
    void aRowOfTotalsIsNoRowButOneWithThatNameIs() {
        assertThatThrownBy(() -> Reading.all(read.csv(file("name;litres\nOak;1,5\nElm;2\nTotal;3,5\n\n"))))
                .hasMessageContaining("line 4: the row holds the totals");
        for (String rows : List.of("a,3.33\nb,3.33\nc,3.33\nTotal,10.00", "a,5\nTotal amount,5")) {
            assertThatThrownBy(() -> Reading.all(read.csv(file("name,amount\n" + rows))))
                    .hasMessageContaining("holds the totals");
        }
        assertThat(Reading.all(read.csv(file("id,name,amount\n1,Oak,5.10\n2,Elm,7.20\n3,Total,9.00"))))
                .hasSize(3);
        assertThat(Reading.all(read.csv(file("name;litres\nOak;1,5\nElm;2\nTotal;9\n"))))
                .hasSize(3);
    }
}
