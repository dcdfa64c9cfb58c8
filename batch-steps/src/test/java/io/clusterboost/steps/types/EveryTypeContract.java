package io.clusterboost.steps.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Readers;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import io.clusterboost.writers.internal.compare.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Sends edge values of every type along every {@link Way}, and has the server compare what it stored. The JVM and the
 * sessions are in a zone with summer time.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class EveryTypeContract {

    static final String ZONE = "Europe/Berlin";

    /** Enough rows of nulls for a chunk to take the route of large ones. */
    private static final int NULL_ROWS = 65;

    private static final Set<Way> WAYS_OF_A_KEY =
            Set.of(Way.COPY, Way.COPY_IN_MANY_RANGES, Way.UPSERT, Way.UPDATE, Way.EXPORT_THEN_LOAD);

    private final TimeZone usualZone = TimeZone.getDefault();
    private final HikariDataSource pool = new HikariDataSource();
    private TestDatabase database;

    final JdbcTemplate jdbc = new JdbcTemplate(pool);
    final Readers read = new Readers(pool);
    final Writers write = new Writers(pool);

    /** A database with all that the cases need. */
    abstract TestDatabase start();

    /** The statement that puts a session in {@link #ZONE}. */
    abstract String enteringZone();

    abstract List<TypeCase> cases();

    /** The types that the server offers and no case has. */
    abstract List<String> typesLeftOut();

    /** An expression that differs wherever two stored values of {@code val} do. */
    abstract String image(TypeCase type);

    /** Runs a statement that fills the source. */
    void seed(String insert) {
        jdbc.execute(insert);
    }

    @BeforeAll
    void open() {
        TimeZone.setDefault(TimeZone.getTimeZone(ZONE));
        database = start();
        pool.setJdbcUrl(database.url());
        pool.setUsername(database.username());
        pool.setPassword(database.password());
        pool.setConnectionInitSql(enteringZone());
        // What one statement sets in the session, the next one finds.
        pool.setMaximumPoolSize(1);
    }

    @AfterAll
    void close() {
        TimeZone.setDefault(usualZone);
        pool.close();
        database.close();
    }

    @Test
    void everyTypeOfTheServerHasACase() {
        assertThat(typesLeftOut()).isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> aValueArrivesAsItWasOrIsRefusedByName() {
        return cases().stream()
                .map(type -> dynamicTest(type.definition(), () -> {
                    List<String> faults = new ArrayList<>(faultsAsColumn(type, Way.values()));
                    faults.addAll(faultsAsKey(type));
                    assertThat(faults).as(type.definition()).isEmpty();
                }));
    }

    @Test
    void aRowOfNothingButNullsOrBlanksSurvivesAFile() throws Exception {
        createTables("val varchar(9), id int");
        seed("insert into src values (null, null), ('', null), (' ', null), ('a', 1), (null, null)");

        Way.EXPORT_THEN_LOAD.run(read, write, false);

        assertThat(jdbc.queryForList("select concat('<', coalesce(val, 'null'), '>') from dst", String.class))
                .containsExactlyInAnyOrder("<null>", "<>", "< >", "<a>", "<null>");
    }

    @Test
    void aRowOfNothingButNullTextsIsRefusedByAnExport() {
        createTables("id varchar(9), val varchar(9)");
        seed("insert into src values (null, null)");

        assertThatThrownBy(() -> Way.EXPORT_THEN_LOAD.run(read, write, false))
                .hasMessageContaining("columns id, val: a row of nothing but null texts");
    }

    final List<String> faultsAsColumn(TypeCase type, Way... ways) {
        createTables("id int primary key, val " + type.definition());
        Stream<String> values = Stream.concat(type.values().stream(), Stream.generate(() -> "null"));
        List<String> padded = values.limit(type.values().size() + NULL_ROWS).toList();
        seed(IntStream.range(0, padded.size())
                .mapToObj(id -> "(" + id + ", " + padded.get(id) + ")")
                .collect(Collectors.joining(", ", "insert into src values ", "")));
        return faults(type, Stream.of(ways), false);
    }

    private List<String> faultsAsKey(TypeCase type) {
        // An array that holds a null equals nothing.
        List<String> keys = type.values().stream()
                .filter(value -> !value.contains(", null"))
                .toList();
        if (keys.isEmpty()) {
            return List.of();
        }
        try {
            createTables("id int, val " + type.definition().replaceFirst(" null\\b| on update .*", "")
                    + ", primary key (val)");
        } catch (DataAccessException noKeyOfThisType) {
            return List.of();
        }
        for (int id = 0; id < keys.size(); id++) {
            try {
                seed("insert into src values (" + id + ", " + keys.get(id) + ")");
            } catch (DuplicateKeyException equalToAnEarlierValue) {
                assertThat(id).isPositive();
            }
        }
        return faults(type, Stream.of(Way.values()).filter(WAYS_OF_A_KEY::contains), true);
    }

    final void createTables(String columns) {
        jdbc.execute("drop view if exists dst_view");
        jdbc.execute("drop table if exists src, dst");
        jdbc.execute("create table src (" + columns + ")");
        jdbc.execute("create table dst (" + columns + ")");
    }

    private List<String> faults(TypeCase type, Stream<Way> ways, boolean asKey) {
        return ways.filter(this::offers)
                .flatMap(way ->
                        faults(type, way, asKey).limit(2).map(fault -> way + (asKey ? " by key: " : ": ") + fault))
                .toList();
    }

    boolean offers(Way way) {
        return !way.compares()
                && way != Way.COPY_INTO_A_VIEW
                && way != Way.COPY_IN_MANY_RANGES
                && way != Way.COPY_OF_LARGE_PAGES;
    }

    private Stream<String> faults(TypeCase type, Way way, boolean asKey) {
        jdbc.execute("delete from dst");
        if (way.compares()) {
            jdbc.execute("insert into src select generate_series(-%d, -1), null on conflict do nothing"
                    .formatted(Comparison.FEWEST_ROWS));
        }
        if (way == Way.UPSERT_OF_CHANGES) {
            jdbc.execute("insert into dst select id, (select val from src next where next.id = src.id + 1) from src");
        } else if (way.overwrites()) {
            jdbc.execute("insert into dst select " + (asKey ? "-1, val" : "id, null") + " from src");
        } else if (way == Way.COPY_INTO_A_VIEW) {
            jdbc.execute("create view dst_view as select * from dst");
        }
        boolean expected = type.expectsRefusal(way, asKey);
        try {
            way.run(read, write, asKey);
        } catch (Exception failure) {
            boolean byName = failure instanceof BadDataException
                    && failure.getMessage().toLowerCase(Locale.ROOT).contains("column val");
            return expected && byName ? Stream.empty() : Stream.of(failure.toString());
        }
        return expected ? Stream.of("was not refused") : differences(image(type)).stream();
    }

    /** The rows that one table has more often than the other. */
    final List<String> differences(String image) {
        return jdbc.query(
                """
                select id, image, sum(side) from (
                  select id, %s as image, 1 as side from src union all select id, %s, -1 from dst) sides
                group by id, image having sum(side) <> 0 order by id""".formatted(image, image),
                (row, number) -> (row.getInt(3) > 0 ? "lost " : "got ") + row.getString(1) + "=" + row.getString(2));
    }
}
