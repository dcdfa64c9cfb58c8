package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.mariadb.MySql;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** What must hold on both MariaDB and MySQL. */
abstract class MySqlFamilyReadSuite extends JdbcSuite {

    @Test
    void aKeyThatSortsAndComparesDifferentlyLosesNoRow() {
        String[] moods = {"", "sad", "ok", "happy"};
        String table =
                table("mood enum('sad', 'ok', 'happy') primary key, id int", 3, row -> new Object[] {moods[row], row});

        assertThat(Reading.all(read.table(table, Id.class).pageSize(1))).containsExactlyInAnyOrderElementsOf(ids(1, 3));
        assertThatThrownBy(() -> read.table(table).key("mood").plan(1)).hasMessageContaining("cannot be a key");
        assertThatThrownBy(
                        () -> read.query("select * from " + table).key("mood").plan(1))
                .hasMessageContaining("mood");
    }

    @Test
    void aKeyTooLongToSortIsNotUsedForPaging() {
        String unique = isMariaDb() ? "unique (url)" : "unique (url(700))";
        String table = table("id int, url text not null, " + unique, 20, row ->
                new Object[] {row, "u".repeat(600) + row * 7 % 20});

        assertThat(Reading.all(read.table(table, Id.class).pageSize(3)))
                .containsExactlyInAnyOrderElementsOf(ids(1, 20));
        assertThatThrownBy(() -> read.table(table).key("url").plan(1))
                .hasMessageContaining("column url holds values too long for max_sort_length");
    }

    /** No index serves the order, so the server sorts. */
    @ParameterizedTest
    @ValueSource(strings = {"varchar(760)", "char(250)", "text"})
    void textPagesInEveryKindOfCollation(String type) {
        List<String> collations = isMariaDb()
                ? List.of(
                        "general_ci",
                        "bin",
                        "nopad_bin",
                        "unicode_ci",
                        "unicode_nopad_ci",
                        "uca1400_as_cs",
                        "thai_520_w2")
                : List.of("general_ci", "bin", "0900_bin", "unicode_ci", "0900_ai_ci", "0900_as_cs");
        String start = type.equals("text") ? "" : "ß".repeat(type.equals("char(250)") ? 240 : 750);
        String[] ends = {"b", "A", "á", "a", "", "a\t", "B", "a b", "🙂", "a "};
        for (String collation : collations) {
            String table = table(
                    "id int primary key, word " + type + " collate utf8mb4_" + collation + " not null",
                    ends.length,
                    row -> new Object[] {row, start + ends[row - 1]});

            JdbcSource<Id> source = read.table(table, Id.class).key("word").pageSize(1);

            if (isMariaDb() && (type + collation).matches("char.*nopad.*|text(uca|thai).*")) {
                assertThatThrownBy(() -> source.plan(1), collation).hasMessageContaining("column word holds");
            } else {
                assertThat(Reading.some(source, new ExecutionContext(), 99))
                        .as(collation)
                        .containsExactlyInAnyOrderElementsOf(ids(1, ends.length));
            }
        }
        assertThat(jdbc.queryForObject("select @@max_sort_length = @@global.max_sort_length", Boolean.class))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            double        | -1e308, 0.1, 0.30000000000000004, 1e-300
            decimal(65,30)| -1e-30, 0, 0.000000000000000000000000000001, 12345678901234567890123456789012345
            int zerofill  | 0, 7, 2000000000
            time(6)       | '-838:59:59', '-00:00:00.000001', '09:00', '100:00'
            year          | 0, 1901, 2155
            date          | '1000-01-01', '1582-10-10', '9999-12-31'
            timestamp(6)  | '2024-10-27 02:30:00.000001', '2024-10-27 02:30:00.000002'
            varbinary(9)  | '', x'00', x'0000', x'20', x'ff'""")
    void theListedTypesPageRowByRow(String type, String values) {
        assertPagesRowByRow(type, values);
    }

    @Test
    void timesInARepeatedHourAreNotUsedForPaging() {
        // One zone in which the clocks go back at 2024-10-27 01:00 UTC, since the server has none of its own.
        jdbc.batchUpdate(
                "replace into mysql.time_zone values (9001, 'N')",
                "replace into mysql.time_zone_name values ('Autumn', 9001)",
                "replace into mysql.time_zone_transition_type values (9001, 0, 3600, 0, 'W'), (9001, 1, 7200, 1, 'S')",
                "replace into mysql.time_zone_transition values (9001, 1711846800, 1), (9001, 1729990800, 0)");
        String table = table("id int, at timestamp primary key", 0, row -> new Object[0]);
        for (int id = 1; id <= 24; id++) {
            jdbc.update("insert into " + table + " values (?, from_unixtime(1729983600 + ? * 600))", id, id);
        }
        JdbcSource<Id> source = read.table(table, Id.class).pageSize(1);

        new TransactionTemplate(new JdbcTransactionManager(dataSource)).executeWithoutResult(status -> {
            jdbc.execute("set @zone = @@time_zone, time_zone = 'Autumn'");
            try {
                assertThat(Reading.some(source, new ExecutionContext(), 99))
                        .containsExactlyInAnyOrderElementsOf(ids(1, 24));
            } finally {
                jdbc.execute("set time_zone = @zone");
            }
        });
    }

    @Test
    void twoCodesForOneCharacterAreNeitherPagedByNorCarriedInAMap() {
        record Sign(String sign) {}
        String table = table("id int, sign varchar(9) collate cp932_bin primary key", 0, row -> new Object[0]);
        jdbc.execute("insert into " + table + " values (1, x'81e0'), (2, x'8790'), (3, 'a?')");

        assertThat(Reading.some(read.table(table, Sign.class).pageSize(1), new ExecutionContext(), 9))
                .extracting(Sign::sign)
                .containsExactlyInAnyOrder("≒", "≒", "a?");
        assertThatThrownBy(() -> Reading.all(read.query("select sign from " + table)))
                .hasMessageContainingAll("column sign", "cp932", "convert(`sign` using utf8mb4)");
        assertThat(Reading.all(read.query("select convert(sign using utf8mb4) sign from " + table)))
                .hasSize(3);
    }

    @Test
    void aCodeThatUnicodeLacksIsNoQuestionMark() {
        String table = table("sign varchar(9) character set sjis", 0, row -> new Object[0]);
        jdbc.execute("insert into " + table + " values (x'8790')");

        assertThatThrownBy(() -> Reading.all(read.table(table, String.class)))
                .hasMessageContainingAll("column sign", "that Unicode lacks");
    }

    @Test
    void aQueryThatCannotBeASubqueryRunsAsWritten() {
        assertThat(Reading.all(read.query("show variables like 'autocommit'", (row, number) -> row.getString(1))))
                .containsExactly("autocommit");
    }

    @Test
    void anEstimateComesFromThePlan() {
        String table = table("id int", 50, row -> new Object[] {row});

        assertThat(read.table(table).plan(1).size()).isPositive();
    }

    private boolean isMariaDb() {
        return !(Dialect.of(dataSource) instanceof MySql);
    }

    @Test
    void textThatDiffersOnlyInCaseIsNoUniqueKey() {
        String table = table("word varchar(9)", 2, row -> new Object[] {row == 1 ? "a" : "A"});

        assertThatThrownBy(() -> read.table(table).key("word").plan(1)).hasMessageContaining("not unique");
    }

    @Test
    void closingACursorDoesNotReadTheRest() {
        String hundred = table("n int", 100, row -> new Object[] {7});
        JdbcSource<Long> endless = read.query(
                        "select /*+ NO_BNL() */ a.n from %1$s a, %1$s b, %1$s c, %1$s d, %1$s e, %1$s f"
                                .formatted(hundred),
                        Long.class)
                .fetchSize(10);

        assertThat(Reading.some(endless, new ExecutionContext(), 2)).containsExactly(7L, 7L);
        assertThat(jdbc.queryForObject("select @@net_write_timeout = @@global.net_write_timeout", Boolean.class))
                .isTrue();
    }

    @Test
    void itsLooseTypesLoseNothing() {
        record Loose(BigInteger id, int flag, boolean bit, int year) {}
        BigInteger top = BigInteger.TWO.pow(64);
        String table = table("id bigint unsigned primary key, flag boolean, bit bit(1), year year", 2, row ->
                new Object[] {top.subtract(BigInteger.valueOf(row)), 2, true, 2024});

        assertThat(Reading.all(read.table(table, Loose.class).pageSize(1)))
                .containsExactly(
                        new Loose(top.subtract(BigInteger.TWO), 2, true, 2024),
                        new Loose(top.subtract(BigInteger.ONE), 2, true, 2024));
        assertThat(Reading.all(read.table(table)))
                .extracting(row -> row.get("flag"))
                .containsExactly(2, 2);
    }

    @Test
    void aQueryKeepsItsOrderAndLimitWhileItsFloatsKeepTheirDigits() {
        jdbc.execute("create table floats (id int primary key, val float)");
        jdbc.execute("insert into floats values (1, 52.520008), (2, 16777216), (3, 0.1)");

        assertThat(Reading.all(read.query("select val from floats order by id desc for update", Float.class)))
                .containsExactly(0.1f, 16777216f, 52.520008f);
        assertThat(Reading.all(read.query("select val from floats order by id desc limit 1, 1", Float.class)))
                .containsExactly(16777216f);
        assertThat(Reading.all(read.query(
                        "with f as (select * from floats) select val from f order by id desc limit 2", Float.class)))
                .containsExactly(0.1f, 16777216f);
    }
}
