package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TimeZone;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Random values of every type go through COPY, arrays, our INSERT of many rows, and the bare driver. */
class RouteEquivalenceIT {

    private static final int ROWS = 300;
    private static final int[] CHARACTERS =
            "a Z\t\n\r\\\"',{}éß€漢\u0001\u007f\uFEFF🙂".codePoints().toArray();

    private static TestDatabase database;

    /** A column type, values for it, and what a user of the bare driver would pass for such a value. */
    private record Kind(
            String type,
            boolean copied,
            Function<Random, Object> values,
            List<Object> edges,
            UnaryOperator<Object> forDriver) {

        static Kind of(String type, Function<Random, Object> values, Object... edges) {
            return new Kind(type, true, values, List.of(edges), value -> value);
        }

        Kind passedAs(UnaryOperator<Object> conversion) {
            return new Kind(type, copied, values, edges, conversion);
        }

        Kind notCopied() {
            return new Kind(type, false, values, edges, forDriver);
        }

        @Override
        public String toString() {
            return type;
        }
    }

    @BeforeAll
    static void createTypes() {
        database = TestDatabase.postgres();
        database.execute(
                "create type day as enum ('MONDAY', 'FRIDAY')",
                "create domain price as numeric(9, 2) check (value > -1e6)",
                "create domain moment as timestamptz(3)",
                "create domain later as moment");
    }

    @AfterAll
    static void close() {
        database.close();
    }

    static Stream<Kind> kinds() {
        return Stream.of(
                Kind.of("boolean", Random::nextBoolean),
                Kind.of("smallint", random -> (short) random.nextInt(), Short.MIN_VALUE, Short.MAX_VALUE),
                Kind.of("integer", Random::nextInt, Integer.MIN_VALUE, 7L),
                Kind.of("bigint", Random::nextLong, Long.MIN_VALUE, 7),
                Kind.of("real", random -> Float.intBitsToFloat(random.nextInt()), -0f, Float.MIN_VALUE),
                Kind.of("float8", random -> Double.longBitsToDouble(random.nextLong()), -0d, Double.NaN, 1 / 0d),
                Kind.of(
                        "numeric",
                        random -> decimal(random, 1 + random.nextInt(140), random.nextInt(50) - 10),
                        BigDecimal.ZERO,
                        new BigDecimal("0.000"),
                        new BigDecimal("0E+3"),
                        new BigDecimal("1E-900"),
                        new BigDecimal("9".repeat(5000)),
                        new BigDecimal("-999999999999999999"),
                        Long.MIN_VALUE,
                        Double.NaN,
                        -1 / 0d),
                Kind.of("numeric(12, 3)", random -> decimal(random, 28, random.nextInt(9)), new BigDecimal("-0.0005")),
                Kind.of("price", random -> decimal(random, 19, random.nextInt(5))),
                Kind.of("text", RouteEquivalenceIT::text, "", "\\N", "NULL", "\\.", "é".repeat(100_000)),
                Kind.of("varchar(12)", RouteEquivalenceIT::text, "padded" + " ".repeat(6)),
                Kind.of("char(12)", RouteEquivalenceIT::text, "", "padded" + " ".repeat(20)),
                Kind.of(
                        "bytea",
                        random -> decimal(random, 200, 0).unscaledValue().toByteArray(),
                        (Object) new byte[0]),
                Kind.of("uuid", random -> new UUID(random.nextLong(), random.nextLong())),
                Kind.of("json", random -> "{ \"b\":" + random.nextInt() + ", \"a\": \"é\\n\"}", "null"),
                Kind.of("jsonb", random -> "{ \"b\":" + random.nextInt() + ", \"a\": \"🙂\"}", "[]"),
                Kind.of("day", random -> random.nextBoolean() ? DayOfWeek.MONDAY : "FRIDAY")
                        .passedAs(Object::toString),
                Kind.of("time", random -> local(random).toLocalTime(), LocalTime.MAX, LocalTime.MIDNIGHT),
                Kind.of("time(1)", random -> local(random).toLocalTime()),
                Kind.of("moment", RouteEquivalenceIT::instant),
                Kind.of("later", RouteEquivalenceIT::instant),
                Kind.of("timetz", random -> instant(random).toOffsetTime()).notCopied(),
                Kind.of("interval", random -> Duration.ofMillis(random.nextInt()))
                        .passedAs(Object::toString)
                        .notCopied(),
                Kind.of("inet", random -> "192.0.2." + random.nextInt(256)).notCopied(),
                Kind.of("text[]", random -> Arrays.asList(text(random), null, "NULL", ""), List.of())
                        .passedAs(list -> ((List<?>) list).toArray(new String[0]))
                        .notCopied(),
                Kind.of("int[][]", random -> new int[][] {{random.nextInt()}, {2}})
                        .notCopied(),
                Kind.of("bytea[]", random -> new byte[][] {{(byte) random.nextInt(), 92, 34}})
                        .notCopied());
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void allRoutesStoreTheSame(Kind kind) throws SQLException {
        compare(kind);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu"})
    void timesAreTheSameInAnyZone(String zone) throws SQLException {
        LocalDateTime skipped = LocalDateTime.of(2024, 3, 10, 2, 30);
        LocalDateTime repeated = LocalDateTime.of(2024, 11, 3, 1, 30);
        TimeZone original = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        try {
            compare(Kind.of(
                    "date",
                    random -> local(random).toLocalDate(),
                    LocalDate.MAX,
                    LocalDate.MIN,
                    LocalDate.of(1582, 10, 10)));
            compare(Kind.of(
                    "timestamp", RouteEquivalenceIT::local, skipped, repeated, LocalDateTime.MAX, LocalDateTime.MIN));
            compare(Kind.of("timestamptz", RouteEquivalenceIT::instant, OffsetDateTime.MAX, OffsetDateTime.MIN));
            compare(Kind.of(
                    "timestamptz",
                    random -> recent(random).toLocalDateTime(),
                    skipped,
                    repeated,
                    LocalDate.of(2024, 7, 1)));
            for (String type : List.of("timestamp", "timestamptz(2)")) {
                compare(Kind.of(type, random -> Timestamp.from(recent(random).toInstant())));
                compare(Kind.of(type, random -> recent(random).toInstant())
                        .passedAs(instant -> ((Instant) instant).atOffset(ZoneOffset.UTC)));
            }
        } finally {
            TimeZone.setDefault(original);
        }
    }

    private static void compare(Kind kind) throws SQLException {
        Random random = new Random(kind.type().hashCode());
        List<Object> values = new ArrayList<>(kind.edges());
        IntStream.range(0, ROWS)
                .forEach(n -> values.add(n % 10 == 0 ? null : kind.values().apply(random)));
        try (Connection connection =
                DriverManager.getConnection(database.url(), database.username(), database.password())) {
            SingleConnectionDataSource dataSource = new SingleConnectionDataSource(connection, true);
            JdbcTemplate jdbc = new JdbcTemplate(dataSource);
            for (String table : List.of("fast", "many", "arrays", "own", "changed", "plain")) {
                jdbc.execute(
                        "create temp table %s (n int primary key, v %s, verb text default left(current_query(), 4))"
                                .formatted(table, kind.type()));
            }
            jdbc.execute("create temp view by_insert as select * from many");

            new Writers(dataSource).table("fast").write(rows(values));
            new Writers(dataSource).table("by_insert").write(rows(values));
            new Writers(dataSource).table("arrays").upsert().write(rows(values));
            insertOneByOne(connection, values, kind);
            jdbc.execute(
                    "insert into changed select n, case when n % 3 = 0 then lead(v) over (order by n) else v end from fast");
            jdbc.execute("create temp table same as select n, ctid place from changed where n % 3 > 0");
            new Writers(dataSource).table("changed").upsert().write(rows(values));

            Function<String, List<String>> stored =
                    table -> jdbc.queryForList("select v::text from " + table + " order by n", String.class);
            assertThat(stored.apply("fast")).hasSameSizeAs(values).containsExactlyElementsOf(stored.apply("plain"));
            assertThat(stored.apply("arrays")).containsExactlyElementsOf(stored.apply("plain"));
            if (kind.copied() && !Set.of("json", "jsonb", "day").contains(kind.type())) {
                // One write for each class of value, as a mixture would go as a list of rows.
                rows(values).getItems().stream()
                        .collect(Collectors.groupingBy(
                                row -> Optional.ofNullable(row.get("v")).map(Object::getClass)))
                        .values()
                        .forEach(alike -> new Writers(dataSource)
                                .sql("insert into own values (:n, :v)")
                                .write(new Chunk<>(alike)));
                assertThat(stored.apply("own")).containsExactlyElementsOf(stored.apply("plain"));
            }
            assertThat(stored.apply("changed")).containsExactlyElementsOf(stored.apply("plain"));
            assertThat(jdbc.queryForObject(
                            "select bool_and(changed.ctid = place) from changed join same using (n)", Boolean.class))
                    .as("unchanged rows are left unwritten")
                    .isEqualTo(kind.copied());
            assertThat(stored.apply("many")).containsExactlyElementsOf(stored.apply("plain"));
            assertThat(jdbc.queryForObject("select distinct verb from fast", String.class))
                    .isEqualTo(kind.copied() ? "copy" : "inse");
        }
    }

    private static void insertOneByOne(Connection connection, List<Object> values, Kind kind) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into plain values (?, ?)")) {
            for (int n = 0; n < values.size(); n++) {
                Object value = values.get(n) == null ? null : kind.forDriver().apply(values.get(n));
                insert.setInt(1, n);
                if (value == null || value instanceof String) {
                    insert.setObject(2, value, Types.OTHER);
                } else {
                    insert.setObject(2, value);
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static Chunk<Map<String, Object>> rows(List<Object> values) {
        Chunk<Map<String, Object>> rows = new Chunk<>();
        for (Object value : values) {
            Map<String, Object> row = new HashMap<>(Map.of("n", rows.size()));
            row.put("v", value);
            rows.add(row);
        }
        return rows;
    }

    private static BigDecimal decimal(Random random, int bits, int scale) {
        BigDecimal size = new BigDecimal(new BigInteger(bits, random), scale);
        return random.nextBoolean() ? size : size.negate();
    }

    private static String text(Random random) {
        int[] chosen = random.ints(random.nextInt(12), 0, CHARACTERS.length)
                .map(at -> CHARACTERS[at])
                .toArray();
        return new String(chosen, 0, chosen.length);
    }

    /** From before the common era to beyond the year 9999, to the nanosecond. */
    private static LocalDateTime local(Random random) {
        return LocalDateTime.ofEpochSecond(
                random.nextLong(-100_000_000_000L, 400_000_000_000L), random.nextInt(1_000_000_000), ZoneOffset.UTC);
    }

    private static OffsetDateTime instant(Random random) {
        return local(random).atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 48)));
    }

    /** In the years for which Java and the server agree on every zone's rules. */
    private static OffsetDateTime recent(Random random) {
        return Instant.ofEpochSecond(random.nextLong(1_000_000_000L, 1_600_000_000L), random.nextInt(1_000_000_000))
                .atOffset(ZoneOffset.UTC);
    }
}
