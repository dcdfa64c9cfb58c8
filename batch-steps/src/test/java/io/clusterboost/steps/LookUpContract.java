package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.internal.keys.Lookup;
import io.clusterboost.test.TestDatabase;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code lookUp} finds what the database's own join finds. */
abstract class LookUpContract extends StepCases {

    record Asker(int n, Object a, Object b) {}

    record Pair(int n, int id) {}

    private static final String TEXTS =
            "'a';'A';'a ';' a';'é';'e';'E';'ß';'ss';'?';'';' ';'it''s';'{\"x\",';'NULL';'abcdefgh';null";

    abstract TestDatabase database();

    /** Types of text that compare in different ways, each of at least eight characters. */
    abstract List<String> textTypes();

    abstract String timestamp();

    @Override
    StepRig newRig() {
        return new StepRig(database(), List.of());
    }

    @ParameterizedTest
    @MethodSource("textTypes")
    void textMatchesByTheColumnsCollationAndPadding(String type) {
        assertJoinsAsTheDatabaseDoes(type, TEXTS, type, TEXTS);
    }

    @Test
    void aKeyIsNotCutOrRoundedToFitItsColumn() {
        assertJoinsAsTheDatabaseDoes("varchar(9)", "'abc';'abcd'", "varchar(3)", "'abc'");
        assertJoinsAsTheDatabaseDoes("numeric(9, 4)", "1.5;1.5001;1.499;2;null", "numeric(5, 2)", "1.5;2;null");
        assertJoinsAsTheDatabaseDoes("numeric(30, 2)", "1;1.4;2.00;4294967297;18446744073709551617", "int", "1;2");
    }

    @Test
    void largeNumbersAreComparedExactly() {
        String close = "9007199254740992;9007199254740993;-1";
        assertJoinsAsTheDatabaseDoes("bigint", close, "bigint", close);
        assertJoinsAsTheDatabaseDoes("bigint", close, "numeric(30, 5)", close);
    }

    @Test
    void datesAndTimesMatchToTheMicrosecond() {
        String times = "'2027-01-31 10:00:00';'2027-01-31 10:00:00.000001';'1999-12-31 23:59:59.5'";
        assertJoinsAsTheDatabaseDoes(timestamp(), times, timestamp(), times);
        assertJoinsAsTheDatabaseDoes("date", "'2027-01-31';'2027-02-01'", "date", "'2027-01-31'");
    }

    @Test
    void aKeyOfSeveralColumnsIsAListOrARecord() {
        record Both(Object a, Object b) {}
        String askers = table("n int primary key, a int, b varchar(9)");
        fill(askers, 60, n -> n + ", " + (n % 11 == 0 ? null : n % 5) + ", 'k" + n % 4 + "'");
        String rows = table("id int, a int, b varchar(9), primary key (a, b)");
        fill(rows, 12, n -> n + ", " + n % 4 + ", 'k" + n % 3 + "'");
        List<String> expected = joined(askers, rows, "x.a = y.a and x.b = y.b");
        JdbcSource<Integer> ids = read.table(rows, (row, number) -> row.getInt("id"));

        assertThat(lookedUp(askers, asker -> Arrays.asList(asker.a(), asker.b()), ids))
                .isEqualTo(expected);
        assertThat(lookedUp(askers, asker -> new Both(asker.a(), asker.b()), ids))
                .isEqualTo(expected);
    }

    @Test
    void aQueryKeepsItsParametersAndItsFilter() {
        String askers = table("n int primary key, a int, b int");
        fill(askers, 20, n -> n + ", " + n + ", 0");
        String rows = table("id int primary key, a int");
        fill(rows, 40, n -> n + ", " + n % 20);
        JdbcSource<Integer> query = read.query(
                        "select id, a from " + rows + " where id > :low", (row, n) -> row.getInt(1))
                .param("low", 5)
                .where("id < :high or id = 39", "high", 30)
                .key("a");

        assertThat(lookedUp(askers, Asker::a, query))
                .isEqualTo(joined(askers, rows, "x.a = y.a and y.id > 5 and (y.id < 30 or y.id = 39)"));
    }

    @Test
    void moreKeysThanAStatementHasParametersAllFindTheirRows() {
        String rows = table("id int primary key");
        fill(rows, 70, n -> "" + n * 1000);
        List<Object> keys =
                IntStream.rangeClosed(1, 70_000).<Object>mapToObj(n -> n).toList();

        List<Lookup.Found<Integer>> found =
                read.table(rows, Integer.class).traits().lookup().find("", keys);

        assertThat(IntStream.rangeClosed(1, 70_000))
                .allMatch(n -> found.get(n - 1).rows().equals(n % 1000 == 0 ? List.of(n) : List.of()));
    }

    void assertJoinsAsTheDatabaseDoes(String keyType, String keys, String columnType, String values) {
        assertJoinsAsTheDatabaseDoes(keyType, keys, columnType, values, "x.a = y.a");
    }

    void assertJoinsAsTheDatabaseDoes(String keyType, String keys, String columnType, String values, String on) {
        String askers = table("n int primary key, b int, a " + keyType);
        String[] asked = keys.split(";", -1);
        fill(askers, 2 * asked.length, n -> n + ", 0, " + asked[n % asked.length]);
        String rows = table("id int primary key, a " + columnType);
        String[] held = values.split(";", -1);
        fill(rows, held.length, n -> n + ", " + held[n - 1]);

        assertThat(lookedUp(
                        askers,
                        Asker::a,
                        read.table(rows, (row, n) -> row.getInt("id")).key("a")))
                .as(keyType + " against " + columnType)
                .isEqualTo(joined(askers, rows, on));
    }

    private List<String> joined(String askers, String rows, String on) {
        List<String> pairs = pairs("select n, id from " + askers + " x join " + rows + " y on " + on);
        assertThat(pairs).isNotEmpty();
        return pairs;
    }

    private List<String> lookedUp(String askers, Function<Asker, Object> key, JdbcSource<Integer> ids) {
        String target = table("n int, id int");
        completes(rig.steps
                .named("step")
                .read(read.table(askers, Asker.class))
                .lookUpAll(
                        key,
                        ids,
                        (asker, found) -> found.stream()
                                .map(id -> new Pair(asker.n(), id))
                                .toList())
                .<Pair>processMany(pairs -> pairs)
                .write(write.table(target, Pair.class))
                .build());
        return pairs("select n, id from " + target);
    }

    private List<String> pairs(String query) {
        return rig.jdbc().query(query + " order by 1, 2", (row, number) -> row.getInt(1) + ":" + row.getInt(2));
    }
}
