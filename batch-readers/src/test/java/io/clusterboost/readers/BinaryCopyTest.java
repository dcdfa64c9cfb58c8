package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Reading PostgreSQL by binary COPY, and where it gives way to a prepared statement. */
@Timeout(30)
class BinaryCopyTest {

    private static final String NUMBERS = "select n from generate_series(1, 5000) n";

    @AutoClose
    private static final TestDatabase database = TestDatabase.postgres();

    private final Readers read = new Readers(database.dataSource());

    @Test
    void numbersOfAnySizeKeepTheirDigitsAndScale() {
        Random random = new Random(1);
        List<BigDecimal> numbers = Stream.generate(() -> new BigDecimal(
                        new BigInteger(random.nextInt(90), random)
                                .multiply(BigInteger.TEN.pow(random.nextInt(12)))
                                .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)),
                        random.nextInt(25)))
                .limit(2000)
                .toList();
        database.execute("create table numbers as select * from unnest('{%s}'::numeric[]) n"
                .formatted(numbers.stream().map(BigDecimal::toPlainString).collect(Collectors.joining(","))));

        Page<BigDecimal> page = firstPage(read.table("numbers", BigDecimal.class), 3000);

        assertThat(page.route()).isEqualTo("binary COPY");
        assertThat(page.items()).isEqualTo(numbers);
    }

    @Test
    void aSmallPageIsNotWorthIt() {
        assertThat(firstPage(read.query(NUMBERS, Integer.class).key("n"), 100).route())
                .isEqualTo("JDBC");
    }

    @Test
    void severalThreadsOfAStockReaderUsePreparedStatements() {
        record Row(int n, String statement) {}
        JdbcSource<Row> rows = read.query(
                        "select n, cast(current_query() as varchar(4)) as statement from generate_series(1, 5000) n",
                        Row.class)
                .key("n");

        assertThat(Reading.all(rows.paging())).extracting(Row::statement).containsOnly("copy");
        assertThat(Reading.all(rows.multithread(2)))
                .hasSize(5000)
                .extracting(Row::statement)
                .containsOnly("sele");
    }

    @Test
    void aStreamThatIsLeftEarlyIsCancelled() {
        database.execute("create view endless as select generate_series(1, 2000000000) n");

        assertThat(firstPage(read.table("endless", Integer.class), 10).route()).isEqualTo("binary COPY");
        assertThat(new JdbcTemplate(database.dataSource()).queryForObject("select 1", Integer.class))
                .isEqualTo(1);
    }

    @Test
    void aStreamLeavesASharedConnectionFree() {
        try (var shared =
                new SingleConnectionDataSource(database.url(), database.username(), database.password(), true)) {
            assertThat(firstPage(
                                    new Readers(shared)
                                            .query(NUMBERS, Integer.class)
                                            .key("n")
                                            .cursor(),
                                    10)
                            .route())
                    .isEqualTo("JDBC");
        }
    }

    @Test
    void aTimeLimitOnStatementsDoesNotHoldForAWholeStream() {
        String url = database.url() + (database.url().contains("?") ? "&" : "?") + "options=-c%20statement_timeout=20s";
        Readers limited = new Readers(new DriverManagerDataSource(url, database.username(), database.password()));

        assertThat(firstPage(limited.query(NUMBERS, Integer.class).key("n").cursor(), 10)
                        .route())
                .isEqualTo("JDBC");
    }

    @Test
    void rowSecurityHidesRowsFromACopy() {
        database.execute(
                "create table guarded as " + NUMBERS,
                "alter table guarded enable row level security",
                "create policy few on guarded using (n <= 2)");
        String url = database.url() + (database.url().contains("?") ? "&" : "?") + "options=-c%20role=pg_read_all_data";
        Readers limited = new Readers(new DriverManagerDataSource(url, database.username(), database.password()));

        Page<Integer> page = firstPage(limited.table("guarded", Integer.class), 10);

        assertThat(page.route()).isEqualTo("binary COPY");
        assertThat(page.items()).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aColumnThatHasChangedItsTypeIsNotReadAsTheOldOne() {
        record Row(int id, int amount) {}
        database.execute("create table altered (id int primary key, amount int)", "insert into altered values (1, 7)");
        Source<Row> rows = read.table("altered", Row.class);
        String settings = rows.plan(1).settings();
        database.execute("alter table altered alter amount type real");

        try (Cursor<Row> cursor = rows.open(settings, Range.ALL)) {
            assertThat(cursor.next(5000, Long.MAX_VALUE).items()).containsExactly(new Row(1, 7));
        }
    }

    private static <T> Page<T> firstPage(Source<T> source, int rows) {
        try (Cursor<T> cursor = source.open(source.plan(1).settings(), Range.ALL)) {
            return cursor.next(rows, Long.MAX_VALUE);
        }
    }
}
