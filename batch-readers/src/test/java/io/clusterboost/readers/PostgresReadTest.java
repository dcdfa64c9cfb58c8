package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.internal.query.Clause;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Selection;
import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class PostgresReadTest extends JdbcSuite {

    @Override
    TestDatabase start() {
        return TestDatabase.postgres();
    }

    @Test
    void keysOfItsOwnTypesKeepTheirOrder() {
        jdbc.execute("""
        create type mood as enum ('sad', 'ok', 'happy');
        create collation folded (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
        create table own as select n id, (enum_range(null::mood))[n % 3 + 1] mood, ('10.0.0.' || n * 7)::inet address,
          case n when 1 then 'infinity' else timestamptz '2024-10-27 00:30Z' + n * interval '10 min' end at,
          (case n % 2 when 0 then 'a' else 'A' end || n / 2) collate folded word, int4send(-n) bytes, n / 7.0::float8 ratio
        from generate_series(1, 20) n""");

        for (String key : List.of("mood, id", "address", "at", "bytes", "ratio", "word, id desc")) {
            assertThat(Reading.disturbed(
                            read.query("select * from own", Id.class).key(key), 3, 3))
                    .isEqualTo(jdbc.query("select id from own order by " + key, (row, n) -> new Id(row.getLong(1))));
        }
        assertThatThrownBy(() -> read.table("own").key("word").plan(1)).hasMessageContaining("not unique");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            real        | '-Infinity', 0.1, 16777216, 'Infinity', 'NaN'
            float8      | '-Infinity', 0.1, 5e-324, 'NaN'
            oid         | 0, 7, 4294967295
            name        | '', 'B', 'a'
            char(3)     | '', 'a', E'a\\t'
            date        | '-infinity', '0044-03-15 BC', '0001-01-01 BC', '1582-10-10', '12345-01-01', 'infinity'
            time        | '00:00', '23:59:59.999999', '24:00'
            timestamp   | '-infinity', '0044-03-15 BC', '1582-10-10', '12345-01-01', 'infinity'
            timestamptz | '-infinity', '0044-03-15 BC', '1582-10-10', '1880-01-01', '12345-01-01', 'infinity'
            interval    | '-1 mon 2 days', '1 day', '25 hours', '1.000001 s'
            cidr        | '10/8', '10/16', '::/0'
            macaddr8    | '08:00:2b:01:02:03', 'ff:00:2b:01:02:03'
            pg_lsn      | '0/9', '0/A0', '10/0'
            tstzrange   | 'empty', '(,)', '[2024-10-27 00:30Z,)', '[2024-10-27 01:30Z,)'""")
    void theListedTypesPageRowByRow(String type, String values) {
        assertPagesRowByRow(type, values);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            numeric        | 1, 'NaN', '-Infinity'
            timetz         | '24:00+02', '24:00+01', '10:00Z'
            money          | 1, 1000, -5
            ranked         | 'low', 'mid', 'high'
            aside.citext   | 'a', 'B', 'c'""")
    void anyOtherKeyIsReadAsNone(String type, String values) {
        jdbc.execute("""
                create schema if not exists aside;
                create extension if not exists citext schema aside;
                drop type if exists rank cascade;
                create type rank as enum ('low', 'mid', 'high');
                create domain ranked as rank""");
        JdbcSource<Id> source = read.table(keyedBy(type, values), Id.class).pageSize(1);

        assertThat(source.plan(3, 1).ranges()).containsExactly(Range.ALL);
        assertThat(Reading.all(source)).containsExactlyInAnyOrderElementsOf(ids(1, 3));
        assertThatThrownBy(() -> source.key("k").plan(1)).hasMessageContaining("its column k ");
    }

    @Test
    void anEarlierPlanKeepsAKeyOfAnUnlistedTypeOnlyIfItsValuesCompareAsTheySort() {
        jdbc.execute("create schema if not exists aside; create extension if not exists citext schema aside");
        JdbcSource<Id> sound = read.table(keyedBy("aside.citext", "'a', 'b', 'c'"), Id.class);
        JdbcSource<Id> unsound = read.table(keyedBy("aside.citext", "'a', 'B', 'c'"), Id.class);
        String settings = StoredText.join(List.of("k as String", "0"));

        try (Cursor<Id> cursor = sound.open(settings, Range.ALL)) {
            assertThat(cursor.next(9, Long.MAX_VALUE).items()).isEqualTo(ids(1, 3));
        }
        assertThatThrownBy(() -> unsound.open(settings, Range.ALL))
                .hasMessageContaining("column k holds values that sort in one order and compare in another");
    }

    @Test
    void aSessionThatRoundsFloatsIsRefused() {
        new TransactionTemplate(new JdbcTransactionManager(dataSource)).executeWithoutResult(status -> {
            jdbc.execute("set local extra_float_digits = 0");

            assertThatThrownBy(() ->
                            read.query("select 0.1::float8 + 0.2 as total").plan(1))
                    .hasMessageContainingAll("total", "extra_float_digits");
        });
    }

    @Test
    void aKeyThatHoldsNullsAgainstItsDeclarationIsReadAsNone() {
        boolean hasNotValid = jdbc.queryForObject("show server_version_num", Integer.class) >= 180_000;
        jdbc.execute("""
                create domain present as int not null;
                create table two as select n::present k from generate_series(1, 2) n;
                create table holed as select n id, k from generate_series(1, 4) n left join two on k = n;
                create unique index on holed (k)""");
        if (hasNotValid) {
            jdbc.execute("alter table holed alter k type int, add not null k not valid");
        }

        assertThat(Reading.all(read.table("holed", Id.class).pageSize(2)))
                .containsExactlyInAnyOrderElementsOf(ids(1, 4));
        assertThatThrownBy(() -> read.table("holed").key("k").plan(1)).hasMessageContaining("column k is null");
    }

    @Test
    void aRunThatAnEarlierReleasePlannedKeepsItsKey() {
        JdbcSource<Id> source = read.table(keyedBy("money", "1, 2, 3"), Id.class);
        String settings = StoredText.join(List.of("k as String", "0"));

        try (Cursor<Id> rest = source.open(settings, new Range(StoredText.join(List.of("1")), null))) {
            assertThat(rest.next(9, 1 << 20).items()).isEqualTo(ids(2, 3));
        }
    }

    @Test
    void suchARunIsRefusedIfItsKeyWouldLoseRows() {
        JdbcSource<Id> source = read.table(keyedBy("numeric", "1, 'NaN'"), Id.class);

        assertThatThrownBy(() -> source.open(StoredText.join(List.of("k as BigDecimal", "0")), Range.ALL))
                .hasMessageContainingAll("column k holds NaN", "start a new one");
    }

    /** The driver changes from text to binary once a statement has run a few times. */
    @Test
    void everyPageGivesTheSameValues() {
        record Row(List<Integer> numbers, String doc, Instant at, float ratio, String big) {}
        jdbc.execute("""
        create table kinds as select n id, array[1, null, 3] numbers, '{"a": 1}'::jsonb doc, 0.1::real ratio,
          timestamptz '1970-01-01 00:00Z' at, 1e-9::numeric big from generate_series(1, 12) n""");

        assertThat(Reading.all(read.table("kinds", Row.class).key("id").pageSize(1)))
                .hasSize(12)
                .containsOnly(new Row(Arrays.asList(1, null, 3), "{\"a\": 1}", Instant.EPOCH, 0.1f, "0.000000001"));
    }

    @Test
    void aPageOfATableWithoutStatisticsIsReadFromTheIndex() {
        jdbc.execute("""
        create table fresh (id int primary key, note text) with (autovacuum_enabled = false);
        insert into fresh select n, 'x' from generate_series(1, 100000) n""");
        Selection selection = Selection.of(new JdbcOptions(dataSource, "fresh", false));
        Range range = new Range(selection.key().position(0), selection.key().position(90_000));
        Clause page = selection.slice("id, note", range, 0, 20_000);

        assertThat(jdbc.queryForList(
                                "explain " + page.text(),
                                String.class,
                                page.values().toArray())
                        .toString())
                .contains("Index Scan")
                .doesNotContain("Sort");
    }

    @Test
    void numbersThatAreNotFiniteReachWhatCanHoldThem() {
        record Exact(BigDecimal amount) {}
        record Floating(double amount) {}
        jdbc.execute(
                "create table odd as select n id, (array['NaN', '-Infinity'])[n % 2 + 1]::numeric amount from generate_series(1, 12) n");

        assertThat(Reading.all(read.table("odd").key("id").pageSize(1)))
                .extracting(row -> row.get("amount"))
                .containsOnly(Double.NaN, Double.NEGATIVE_INFINITY);
        assertThat(Reading.all(read.table("odd", Floating.class))).contains(new Floating(Double.NaN));
        assertThatThrownBy(() -> Reading.all(read.table("odd", Exact.class))).hasMessageContaining("column amount");
    }

    @Test
    void aLocalTimeBecomesAnInstantOnlyInANamedZone() {
        record Seen(Instant at) {}
        JdbcSource<Seen> source = read.query("select timestamp '2024-07-01 12:00' at", Seen.class);

        assertThatThrownBy(() -> source.plan(1)).hasMessageContaining("Set the zone");
        assertThatThrownBy(() -> Reading.all(read.query("select timestamp '2024-03-31 02:30' at", Seen.class)
                        .zone(ZoneId.of("Europe/Berlin"))))
                .hasMessageContaining("occurs never");
        assertThat(Reading.all(source.zone(ZoneId.of("Europe/Berlin"))))
                .containsExactly(new Seen(Instant.parse("2024-07-01T10:00:00Z")));
    }

    @Test
    void noStrategyOrPageChangesHowAValueReads() {
        jdbc.execute("""
                create table spelled as select n id, 19.99::real ratio, 1e-8::numeric tiny, '\\x0102'::bytea bytes,
                  '10:00+02'::timetz at, '[2:3]={1,2}'::int[] numbers, point(1, 2) place from generate_series(1, 12) n""");
        RowMapper<String> mapper =
                (row, n) -> row.getDouble(2) + " " + row.getString(3) + " " + row.getString(4) + " " + row.getString(5);
        JdbcSource<String> mapped = read.table("spelled", mapper).key("id");
        JdbcSource<Map<String, Object>> maps = read.table("spelled").key("id").ignore("id", "bytes");

        for (JdbcSource<String> source : List.of(mapped, mapped.cursor(), mapped.pageSize(1))) {
            assertThat(Reading.all(source)).containsOnly("19.99 0.00000001 \\x0102 10:00:00+02");
        }
        for (JdbcSource<Map<String, Object>> source : List.of(maps, maps.cursor(), maps.pageSize(1))) {
            assertThat(Reading.all(source))
                    .extracting(Object::toString)
                    .containsOnly("{ratio=19.99, tiny=1E-8, at=10:00+02:00, numbers=[2:3]={1,2}, place=(1,2)}");
        }
    }
}
