package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.zaxxer.hikari.HikariDataSource;
import io.clusterboost.jdbc.internal.dialect.Dialect;
import io.clusterboost.jdbc.internal.oracle.Oracle;
import io.clusterboost.jdbc.internal.postgres.Postgres;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.jdbc.core.JdbcTemplate;

/** What must hold on every database. */
@Timeout(60)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class JdbcSuite {

    record Id(long id) {}

    record Order(long id, String customerName, BigDecimal total, LocalDate due, Integer quantity) {}

    TestDatabase database;
    DataSource dataSource;
    JdbcTemplate jdbc;
    Readers read;
    private int tables;

    /** An empty database. */
    abstract TestDatabase start();

    DataSource connect(TestDatabase started) {
        return started.dataSource();
    }

    @AfterAll
    void close() {
        database.close();
    }

    @BeforeAll
    void open() {
        database = start();
        dataSource = connect(database);
        jdbc = new JdbcTemplate(dataSource);
        read = new Readers(dataSource);
    }

    @AfterEach
    void leavesNoConnectionBorrowed() {
        if (database.dataSource() instanceof HikariDataSource pool) {
            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        }
    }

    @Test
    void readsRecordsMapsAndMappedRows() {
        String table = table(
                "id {long} primary key, customer_name varchar(20), total decimal(10,2), due date, quantity int",
                2,
                row -> new Object[] {row, "Zoë " + row, new BigDecimal("1.50"), LocalDate.of(2024, 3, row), null});

        assertThat(Reading.all(read.table(table, Order.class).where("due > :day", "day", LocalDate.of(2024, 3, 1))))
                .containsExactly(new Order(2, "Zoë 2", new BigDecimal("1.50"), LocalDate.of(2024, 3, 2), null));
        assertThat(Reading.all(read.table(table)).get(0).get("customerName")).isEqualTo("Zoë 1");
        assertThat(Reading.all(read.table(table, (row, number) -> number + row.getString("customer_name"))))
                .containsExactly("0Zoë 1", "1Zoë 2");
        List<Column> target =
                List.of(new Column("Total", double.class, true), new Column("note", String.class, false, true));
        assertThat(Reading.all(read.table(table).shapedFor(target)).get(0)).containsExactly(entry("Total", 1.5));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id",
                "id desc",
                "name",
                "name desc",
                "grp, name desc",
                "grp desc, at",
                "at",
                "amount",
                "uid",
                "code"
            })
    void anyKeySurvivesSplitsAndRestartsInTheDatabasesOrder(String key) {
        String[] starts = {"a", "B", "é", "Z", "_", "a b", "%,", "ß"};
        String table = table(
                "id {long} primary key, name varchar(20) not null, grp int not null, at {time} not null,"
                        + " amount decimal(20,4) not null, uid {uuid} not null, code char(8) not null",
                24,
                row -> new Object[] {
                    row * 1_000_000_007L - 5_000_000_000L,
                    starts[row % starts.length] + row,
                    row % 3,
                    LocalDateTime.of(2024, 3, 31, 2, 30).plusNanos(row * 7 % 25 * 1000L),
                    BigDecimal.valueOf(row * 7 % 25 - 9, 4),
                    uuid(UUID.nameUUIDFromBytes(new byte[] {(byte) row})),
                    "c" + row
                });
        List<Id> expected =
                jdbc.query("select id from " + table + " order by " + key, (row, n) -> new Id(row.getLong(1)));

        JdbcSource<Id> source = read.query("select * from " + table, Id.class).key(key);
        assertThat(Reading.disturbed(source, key.hashCode(), 5)).isEqualTo(expected);
        assertThat(Reading.disturbed(source.pageSize(3), 1, 5)).isEqualTo(expected);
        assertThat(Reading.disturbed(read.table(table, Id.class).key(key).cursor(), 2, 5))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5})
    void aKeyThatIsNotUniqueLosesNoRow(int pageSize) {
        int[] groups = {0, 10, 20, 20, 20, 30};
        String table = table("id int primary key, grp int", 5, row -> new Object[] {row, groups[row]});

        assertThat(Reading.all(read.table(table, Id.class).key("grp").pageSize(pageSize)))
                .isEqualTo(ids(1, 5));
        assertThatThrownBy(() -> Reading.all(
                        read.query("select * from " + table, Id.class).key("grp")))
                .isInstanceOf(BadDataException.class)
                .hasMessageMatching("(?i).*key \\(grp\\).*not unique.*")
                .hasMessageNotContaining("20");
    }

    @Test
    void aLocalTimeThatTheJvmsZoneSkipsIsReadAsItIs() {
        record Event(LocalDateTime at) {}
        String table = table("at {time} primary key", 0, row -> new Object[0]);
        for (String time : List.of("02:10", "02:50", "03:05")) {
            jdbc.update("insert into " + table + " values ({ts '2024-03-31 " + time + ":00'})");
        }
        TimeZone usual = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Europe/Berlin"));
        try {
            assertThat(Reading.all(read.table(table, Event.class).pageSize(1)))
                    .extracting(event -> event.at().toLocalTime().toString())
                    .containsExactly("02:10", "02:50", "03:05");
        } finally {
            TimeZone.setDefault(usual);
        }
    }

    @Test
    void aKeyThatIsNullIsRefusedByName() {
        String table = table("id int primary key, grp int", 3, row -> new Object[] {row, row == 2 ? null : row});
        JdbcSource<Id> source = read.table(table, Id.class).key("grp");

        assertThatThrownBy(() -> source.plan(1)).hasMessageMatching("(?i).*column grp is null.*");
        assertThat(Reading.all(source.where("grp is not null"))).containsExactly(new Id(1), new Id(3));
    }

    @Test
    void aJoinIsKeyedByItsAlias() {
        String table = table("id int primary key, boss_id int", 6, row -> new Object[] {row, row == 1 ? null : 1});
        JdbcSource<Long> source = read.query(
                        "select e.id as emp_id, b.id as boss from %s e join %s b on b.id = e.boss_id where b.id in (:bosses) -- all"
                                .formatted(table, table),
                        (row, number) -> row.getLong("emp_id"))
                .param("bosses", List.of(1, 9))
                .pageSize(2);

        ExecutionContext context = new ExecutionContext();
        assertThat(Reading.some(source.key("emp_id"), context, 99)).containsExactly(2L, 3L, 4L, 5L, 6L);
        assertThat(pageSizes(context)).containsExactly(2L, 2L, 1L);
        assertThatThrownBy(() -> source.key("e.id").plan(1)).hasMessageContaining("'e.id' is not a column");
    }

    @ParameterizedTest
    @ValueSource(strings = {"paging", "cursor", "multithread"})
    void aRestartResumesByKeyThoughTheWriterChangesTheFilter(String strategy) {
        String table = table("id int primary key, status varchar(9)", 30, row -> new Object[] {row, "NEW"});
        JdbcSource<Id> source = strategy(read.table(table, Id.class), strategy)
                .where("status = 'NEW'")
                .pageSize(3)
                .maxRows(25);

        ExecutionContext context = new ExecutionContext();
        List<Id> written = new ArrayList<>();
        for (int committed : new int[] {1, 4, 0, 7, 99, 99}) {
            for (Id id : Reading.some(source, context, committed)) {
                written.add(id);
                jdbc.update("update " + table + " set status = 'DONE' where id = ?", id.id());
            }
        }
        assertThat(written).containsExactlyInAnyOrderElementsOf(ids(1, 25));
    }

    @ParameterizedTest
    @ValueSource(strings = {"paging", "cursor"})
    void pagesAreRealFetches(String strategy) {
        String table = table("id int primary key", 50, row -> new Object[] {row});
        ExecutionContext context = new ExecutionContext();

        assertThat(Reading.some(
                        strategy(read.table(table, Id.class), strategy)
                                .pageSize(10)
                                .maxRows(25),
                        context,
                        99))
                .isEqualTo(ids(1, 25));
        assertThat(pageSizes(context)).containsExactly(10L, 10L, 5L);
    }

    @Test
    void rowsWithoutAKeyAreStreamedAndNeverResumed() {
        String table = table("id int", 6, row -> new Object[] {row / 2});
        JdbcSource<Id> source = read.table(table, Id.class).pageSize(2);

        assertThat(source.plan(4, 1).ranges()).containsExactly(Range.ALL);
        assertThat(Reading.all(source)).extracting(Id::id).containsExactlyInAnyOrder(0L, 1L, 1L, 2L, 2L, 3L);
        assertThat(Reading.all(source.maxRows(3))).hasSize(3);
        assertThat(Reading.all(read.query("select id from " + table + " order by id desc;", Long.class)))
                .containsExactly(3L, 2L, 2L, 1L, 1L, 0L);
    }

    @Test
    void rowsWithNoKeyResumeOnlyWhileTheCommittedOnesAreUnchanged() {
        String table = table("id int", 6, row -> new Object[] {row});
        String query = "select id from " + table + " order by id";
        List<JdbcSource<Id>> sources =
                List.of(read.query(query, Id.class), read.query(query, (row, n) -> new Id(row.getLong(1))));
        for (JdbcSource<Id> source : sources) {
            ExecutionContext context = new ExecutionContext();

            assertThat(Reading.some(source, context, 2)).isEqualTo(ids(1, 2));
            assertThat(Reading.some(source.pageSize(2), context, 3)).isEqualTo(ids(3, 5));
            jdbc.update("update " + table + " set id = 7 where id = 1");
            assertThatThrownBy(() -> Reading.some(source, context, 9))
                    .hasMessageContaining("first 5 rows are no longer");
            jdbc.update("update " + table + " set id = 1 where id = 7");
            assertThat(Reading.some(source, context, 9)).isEqualTo(ids(6, 6));
        }
    }

    @Test
    void aValueThatDoesNotFitNamesItsRowAndColumnAndReadingGoesOn() throws Exception {
        record Stock(int id, int quantity) {}
        BigDecimal[] quantities = {null, new BigDecimal("1.5"), null, BigDecimal.TEN};
        String table =
                table("id int primary key, quantity decimal(5,1)", 3, row -> new Object[] {row, quantities[row]});
        ItemStreamReader<Stock> reader = read.table(table, Stock.class).reader();
        reader.open(new ExecutionContext());

        assertThatThrownBy(reader::read)
                .isInstanceOf(BadDataException.class)
                .hasMessageMatching("(?i)" + table + ", row id = 1, column quantity: '1.5' is not a whole number");
        assertThatThrownBy(reader::read).hasMessageContaining("null");
        assertThat(reader.read()).isEqualTo(new Stock(3, 10));
        reader.close();
    }

    @Test
    void mistakesInNamesAreFoundWhenPlanning() {
        String table = table("id int primary key", 0, row -> new Object[0]);

        assertThatThrownBy(() -> read.table("nowhere").plan(1)).isInstanceOf(BadDataException.class);
        assertThatThrownBy(() -> read.table(table, Order.class).plan(1)).hasMessageContaining("customerName");
        assertThatThrownBy(() -> read.table(table).where("id = :id").plan(1)).isInstanceOf(BadDataException.class);
        assertThat(Reading.all(read.table(table))).isEmpty();

        List<Column> misspelled = List.of(new Column("id", Long.class, false), new Column("prise", Long.class, false));
        JdbcSource<Map<String, Object>> prices = read.table(table("id int, price int", 0, row -> new Object[0]));
        assertThatThrownBy(() -> prices.shapedFor(misspelled).plan(1)).hasMessageContaining("no column for prise");
        assertThat(Reading.all(prices.ignore("price").shapedFor(misspelled))).isEmpty();
    }

    @Test
    void smallInputIsOneRangeThatCanStillBeSplit() {
        JdbcSource<Id> source = read.table(table("id int primary key", 40, row -> new Object[] {row}), Id.class);
        Plan plan = source.plan(8);
        Range whole = plan.ranges().get(0);

        assertThat(plan.ranges()).hasSize(1);
        assertThat(plan.size()).isEqualTo(40);
        assertThat(source.split(plan.settings(), whole, 21, 100)).isEmpty();
        for (Map.Entry<Integer, Integer> most : Map.of(100, 20, 5, 5).entrySet()) {
            String cut = source.split(plan.settings(), whole, 1, most.getKey()).orElseThrow();
            try (Cursor<Id> cursor = source.open(plan.settings(), new Range(null, cut))) {
                assertThat(cursor.next(100, 1 << 20).items()).isEqualTo(ids(1, most.getValue()));
            }
        }
    }

    @Test
    void aLargeIntegerKeyIsDividedByValue() {
        String digits = table("d int", 30, row -> new Object[] {row - 1});
        String table = table("id {long} primary key", 0, row -> new Object[0]);
        jdbc.update("insert into %s select a.d * 900 + b.d * 30 + c.d - 99 from %2$s a, %2$s b, %2$s c"
                .formatted(table, digits));

        for (String key : List.of("id", "id desc")) {
            JdbcSource<Id> source = read.table(table, Id.class).key(key);
            Plan plan = source.plan(8);
            List<Id> all = new ArrayList<>();
            for (Range range : plan.ranges()) {
                try (Cursor<Id> cursor = source.open(plan.settings(), range)) {
                    List<Id> items = cursor.next(27_000, Long.MAX_VALUE).items();
                    assertThat(items).hasSizeBetween(3_370, 3_380);
                    all.addAll(items);
                }
            }
            assertThat(plan.size()).isEqualTo(27_000);
            assertThat(all.stream().mapToLong(Id::id).sorted().toArray())
                    .isEqualTo(LongStream.range(-99, 26_901).toArray());
        }
    }

    @Test
    void aPageIsBoundedByBytes() {
        String table = table("id int primary key, body varchar(4000)", 300, row ->
                new Object[] {row, "x".repeat(row < 9 ? 1 : 4000)});
        JdbcSource<Map<String, Object>> source = read.table(table);
        Plan plan = source.plan(1);

        try (Cursor<Map<String, Object>> cursor =
                source.open(plan.settings(), plan.ranges().get(0))) {
            Page<Map<String, Object>> batch = cursor.next(300, 100_000);
            assertThat(batch.items()).hasSizeBetween(9, 40);
            assertThat(batch.last()).isFalse();
            assertThat(cursor.next(1, 100_000).items().get(0).get("id").toString())
                    .isEqualTo("" + (batch.size() + 1));
        }
    }

    /** With these values of this type as the table's own key, each row is read once, and the rows can be divided. */
    final void assertPagesRowByRow(String type, String values) {
        String table = keyedBy(type, values);
        JdbcSource<Id> source = read.table(table, Id.class).pageSize(1);

        assertThat(source.plan(2, 1).ranges()).hasSize(2);
        assertThat(Reading.some(source, new ExecutionContext(), 99))
                .isEqualTo(jdbc.query("select id from " + table + " order by k", (row, n) -> new Id(row.getLong(1))));
    }

    /** Creates a table with a row for each of these literals in its key. */
    final String keyedBy(String type, String values) {
        String table = table("id int, k " + type + " primary key", 0, row -> new Object[0]);
        int id = 0;
        for (String value : values.split(", ", -1)) {
            jdbc.execute("insert into " + table + " values (" + ++id + ", " + value + ")");
        }
        return table;
    }

    /** Creates a table, whose rows are numbered from 1. */
    final String table(String columns, int rows, IntFunction<Object[]> row) {
        String name = "t" + ++tables;
        Dialect dialect = Dialect.of(dataSource);
        String time = switch (dialect.name()) {
            case "MariaDB", "MySQL" -> "datetime(6)";
            case "SQL Server" -> "datetime2";
            default -> "timestamp";
        };
        String uuid = switch (dialect.name()) {
            case "Oracle", "MySQL" -> "varchar(36)";
            case "SQL Server" -> "uniqueidentifier";
            default -> "uuid";
        };
        String whole = dialect instanceof Oracle ? "number(19)" : "bigint";
        jdbc.execute("create table " + name + " ("
                + columns.replace("{long}", whole).replace("{time}", time).replace("{uuid}", uuid) + ")");
        if (rows > 0) {
            jdbc.batchUpdate(
                    "insert into " + name + " values (?" + ", ?".repeat(row.apply(1).length - 1) + ")",
                    IntStream.rangeClosed(1, rows).mapToObj(row).toList());
        }
        return name;
    }

    private Object uuid(UUID value) {
        return Dialect.of(dataSource) instanceof Postgres ? value : value.toString();
    }

    static List<Id> ids(long first, long last) {
        return LongStream.rangeClosed(first, last).mapToObj(Id::new).toList();
    }

    private static <T> JdbcSource<T> strategy(JdbcSource<T> source, String name) {
        return name.equals("cursor")
                ? source.cursor()
                : name.equals("paging") ? source.paging() : source.multithread(4);
    }

    private static List<Object> pageSizes(ExecutionContext context) {
        List<?> first = (List<?>) ((Map<?, ?>) context.get(PageLog.CONTEXT_KEY)).get("first");
        return first.stream().<Object>map(page -> ((List<?>) page).get(1)).toList();
    }
}
