package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.test.TestDatabase;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.support.transaction.ResourcelessTransactionManager;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** What a writer does on every database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WriterSuite {

    record Item(long id, String name, BigDecimal unitPrice, LocalDate due) {
        static Item of(long id, String name) {
            return new Item(id, name, new BigDecimal("1.50"), LocalDate.of(2024, 2, 29));
        }
    }

    TestDatabase database;
    DataSource dataSource;
    JdbcTemplate jdbc;
    Writers write;
    TransactionTemplate transaction;

    abstract TestDatabase open();

    DataSource reach(TestDatabase opened) {
        return opened.dataSource();
    }

    String identity() {
        return "bigint generated always as identity";
    }

    String stored() {
        return "";
    }

    @BeforeAll
    void connect() {
        database = open();
        dataSource = reach(database);
        jdbc = new JdbcTemplate(dataSource);
        write = new Writers(dataSource);
        transaction = new TransactionTemplate(new JdbcTransactionManager(dataSource));
        jdbc.execute("create table items (id int primary key, name varchar(8) not null,"
                + " unit_price numeric(6, 2) check (unit_price > 0), due date)");
    }

    @BeforeEach
    void empty() {
        jdbc.execute("delete from items");
    }

    @AfterAll
    void disconnect() {
        database.close();
    }

    @Test
    void writesRecordsByName() {
        List<Item> items = items(1000);
        items.set(7, new Item(7, "Grüß 🙂'", null, null));

        write.table("ITEMS", Item.class).write(new Chunk<>(items));

        assertThat(storedItems()).isEqualTo(items);
    }

    static class Bean {
        public long id = 5;
        private final String name = "bean";

        public String getName() {
            return name;
        }

        public Optional<BigDecimal> getUnitPrice() {
            return Optional.empty();
        }

        public boolean isComputed() {
            return true;
        }
    }

    @Test
    void writesBeans() {
        write.table("items", Bean.class).write(Chunk.of(new Bean()));

        assertThat(storedItems()).containsExactly(new Item(5, "bean", null, null));
    }

    @Test
    void mapsTakeTheirTypesFromTheTable() {
        write.table("items")
                .write(Chunk.of(
                        Map.<String, Object>of("ID", "1", "name", "a", "Unit Price", "1.50", "due", "2024-02-29"),
                        Map.<String, Object>of("id", 2, "name", 77)));

        assertThat(storedItems()).containsExactly(Item.of(1, "a"), new Item(2, "77", null, null));
    }

    @Test
    void aKeyThatOnlySomeMapsHaveLeavesTheOthersTheirDefault() {
        jdbc.execute("create table sparse (id int primary key, plain int, preset int default 7)");

        write.table("sparse")
                .write(Chunk.of(
                        Map.of("id", 1, "plain", 1),
                        Map.of("id", 2),
                        Map.of("id", 3, "preset", 3),
                        Map.of("id", 4, "PLAIN", 4)));

        assertThat(jdbc.query(
                        "select * from sparse order by id", (row, n) -> row.getString(2) + " " + row.getString(3)))
                .containsExactly("1 7", "null 7", "null 3", "4 7");
    }

    @Test
    void joinsTheThreadsTransaction() {
        transaction.executeWithoutResult(status -> {
            write.table("items", Item.class).write(new Chunk<>(items(3)));
            assertThat(storedItems()).hasSize(3);
            status.setRollbackOnly();
        });

        assertThat(storedItems()).isEmpty();
    }

    @Test
    void commitsByItselfInAnotherResourcesTransaction() {
        new TransactionTemplate(new ResourcelessTransactionManager()).executeWithoutResult(status -> {
            assertThat(storedItems()).isEmpty();
            write.table("items", Item.class).write(new Chunk<>(items(3)));
        });

        assertThat(storedItems()).hasSize(3);
    }

    @Test
    void namesTheItemColumnAndValueThatDoNotFit() {
        assertRefused(Item.of(700, "much too long"), "column name: 'much too long' is longer than 8 characters");
        assertRefused(Item.of(700, "a".repeat(300) + "\ud800"), "holds half of a surrogate pair");
        assertRefused(Item.of(700, null), "column name: null is not allowed");
        assertRefused(Item.of(700, "a\ud800"), "column name: 'a?' holds half of a surrogate pair");
        assertRefused(
                new Item(700, "a", new BigDecimal("9999.995"), null),
                "column unit_price: '9999.995' has more than 4 digits before the point");
        assertRefused(Item.of(3, "twin"), "column id: '3' refused");
        assertRefused(new Item(700, "a", new BigDecimal("-7"), null), "'-7'");
    }

    private void assertRefused(Item bad, String message) {
        List<Item> items = items(1000);
        items.set(700, bad);
        TableWriter<Item> writer = write.table("items", Item.class);

        for (Runnable attempt : List.<Runnable>of(
                () -> writer.write(new Chunk<>(items)),
                () -> transaction.executeWithoutResult(status -> writer.write(new Chunk<>(items))))) {
            assertThatExceptionOfType(BadItemException.class)
                    .isThrownBy(attempt::run)
                    .satisfies(refusal -> {
                        assertThat(refusal.getMessage())
                                .containsIgnoringCase(message)
                                .hasLineCount(1);
                        assertThat(refusal.index()).isEqualTo(700);
                    });
            assertThat(storedItems()).isEmpty();
        }
    }

    @Test
    void neverCutsBlanksToFitALength() {
        assertRefused(Item.of(701, "12345678 "), "column name: '12345678 ' is longer than 8 characters");
    }

    @Test
    void neverRoundsToFitAType() {
        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("items").write(Chunk.of(Map.<String, Object>of("id", 1.5, "name", "a"))))
                .withMessageContaining("'1.5' is not a whole number");
    }

    @Test
    void namesTheRowThatBreaksAForeignKey() {
        jdbc.execute("create table parents (id int primary key)");
        jdbc.execute("create table children (n int, parent_id int, foreign key (parent_id) references parents (id))");
        jdbc.execute("insert into parents values (1)");
        List<Map<String, Object>> rows = IntStream.range(0, 50)
                .mapToObj(n -> Map.<String, Object>of("n", n, "parentId", n == 31 ? 9 : 1))
                .toList();

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("children").write(new Chunk<>(rows)))
                .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(31))
                .satisfies(refusal -> assertThat(refusal.getMessage()).containsIgnoringCase("column parent_id: '9'"));
    }

    @Test
    void wrongNamesAreNotAnItemsFault() {
        record Extra(long id, String name, int colour) {}
        record Partial(long id) {}

        assertThatExceptionOfType(BadDataException.class)
                .isThrownBy(() -> write.table("items; drop table items").columns())
                .withMessageContaining("does not exist");
        assertThatExceptionOfType(BadDataException.class)
                .isThrownBy(() -> write.table("items", Extra.class).columns())
                .withMessageContaining("has no column colour");
        assertThatExceptionOfType(BadDataException.class)
                .isThrownBy(() -> write.table("items", Partial.class).write(Chunk.of(new Partial(1), new Partial(2))))
                .isNotInstanceOf(BadItemException.class)
                .withMessageContaining("needs a value");

        assertThatExceptionOfType(BadDataException.class)
                .isThrownBy(
                        () -> write.table("items", Item.class).without("dew").columns())
                .withMessageContaining("no dew to leave out");

        write.table("items", Extra.class).without("colour").without().write(Chunk.of(new Extra(1, "a", 2)));
        assertThat(storedItems()).hasSize(1);
    }

    @Test
    void theDatabaseFillsDefaultsIdentitiesAndGeneratedColumns() {
        record Line(Long id, Integer qty, Integer twice) {}
        jdbc.execute("create table filled (id " + identity() + " primary key, qty int default 7,"
                + " note varchar(9) default 'none' not null, twice int generated always as (qty * 2)" + stored() + ")");

        write.table("filled", Line.class)
                .write(Chunk.of(new Line(null, 1, 0), new Line(null, null, 0), new Line(50L, 3, 0)));

        assertThat(jdbc.query(
                        "select * from filled order by id",
                        (row, n) -> row.getString(1) + " " + row.getString(2) + " " + row.getString(3) + " "
                                + row.getString(4)))
                .containsExactly("1 1 none 2", "2 null none null", "50 3 none 6");
        assertThat(write.table("filled").columns()).hasSize(3).noneMatch(Column::required);
    }

    @Test
    void anIdentityOfZeroIsKept() {
        jdbc.execute("create table zeroed (id " + identity() + " primary key)");

        write.table("zeroed").write(Chunk.of(Map.of("id", 0), Map.of("id", 7)));

        assertThat(jdbc.queryForList("select id from zeroed order by id", Integer.class))
                .containsExactly(0, 7);
    }

    @Test
    void upsertsAndTheLaterOfTwoWins() {
        write.table("items", Item.class).write(new Chunk<>(items(2)));

        write.table("items", Item.class)
                .upsert()
                .write(Chunk.of(Item.of(1, "new"), Item.of(2, "first"), Item.of(2, "second")));

        assertThat(storedItems()).containsExactly(Item.of(0, "n0"), Item.of(1, "new"), Item.of(2, "second"));
    }

    @Test
    void anUpsertNeedsItsKeyEvenWhereTheDatabaseCouldGenerateIt() {
        record Keyless(int price) {}
        record Keyed(Long id, int price) {}
        jdbc.execute("create table prices (id " + identity() + " primary key, price int)");

        assertThatExceptionOfType(BadDataException.class)
                .isThrownBy(() -> write.table("prices", Keyless.class).upsert().write(Chunk.of(new Keyless(1))))
                .withMessageContaining("The items lack");
        write.table("prices", Keyed.class).upsert().write(Chunk.of(new Keyed(null, 5), new Keyed(1L, 6)));

        assertThat(jdbc.queryForList("select price from prices", Integer.class)).containsExactly(6);
    }

    @Test
    void anUpsertLeavesColumnsThatAreNotGiven() {
        write.table("items", Item.class).write(new Chunk<>(items(2)));
        Map<String, Object> clearing = new HashMap<>(Map.of("id", 1, "name", "b"));
        clearing.put("due", null);

        write.table("items").upsert("ID").write(Chunk.of(Map.<String, Object>of("id", 0, "name", "a"), clearing));

        assertThat(storedItems()).containsExactly(Item.of(0, "a"), new Item(1, "b", new BigDecimal("1.50"), null));
    }

    @Test
    void aClashOnAnotherKeyIsAnErrorAndChangesNoRow() {
        record User(int id, String email, int age) {}
        jdbc.execute("create table people (id int primary key, email varchar(9) not null unique, age int)");
        TableWriter<User> users = write.table("people", User.class);
        users.write(Chunk.of(new User(1, "a", 30)));

        for (TableWriter<User> writer : List.of(users.upsert(), users.insertOrIgnore())) {
            assertThatExceptionOfType(BadItemException.class)
                    .isThrownBy(() -> writer.write(Chunk.of(new User(1, "a", 31), new User(2, "a", 99))))
                    .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1));
        }
        assertThat(jdbc.queryForList("select age from people", Integer.class)).containsExactly(30);
    }

    @Test
    void ignoresExistingKeysAndNothingElse() {
        TableWriter<Item> writer = write.table("items", Item.class).insertOrIgnore();

        writer.write(Chunk.of(Item.of(1, "a"), Item.of(1, "b")));
        writer.write(Chunk.of(Item.of(1, "c"), Item.of(2, "d")));

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> writer.write(Chunk.of(Item.of(3, "much too long"))));
        assertThat(storedItems()).containsExactly(Item.of(1, "a"), Item.of(2, "d"));
    }

    @Test
    void aStepSeesTheTableAsItIsNow() {
        jdbc.execute("create table migrated (amount bigint)");
        TableWriter<Map<String, Object>> writer = write.table("migrated");
        writer.write(Chunk.of(Map.<String, Object>of("amount", 3L)));
        jdbc.execute("drop table migrated");
        jdbc.execute("create table migrated (amount double precision)");

        writer.open(new ExecutionContext());
        writer.write(Chunk.of(Map.<String, Object>of("amount", 3L)));

        assertThat(jdbc.queryForObject("select amount from migrated", Double.class))
                .isEqualTo(3.0);
    }

    @Test
    void runsOwnSqlWithNamedOrPositionalParameters() {
        write.sql(
                        "insert into items (id, name, unit_price, due) values (:id, lower(:name), :unit_price, :due)",
                        Item.class)
                .write(Chunk.of(Item.of(1, "A"), Item.of(2, "B"), new Item(3, "C", null, null)));
        write.sql("insert into items values (?, ?, ?, ?) -- why not?", Item.class)
                .write(Chunk.of(Item.of(4, "d")));
        write.sql("update items set name = ? where id = ? and name <> ':x?'", Item.class)
                .parameters("name", "id")
                .write(Chunk.of(Item.of(1, "x"), Item.of(1, "y"), Item.of(9, "absent")));
        write.sql("delete from items where id = :id").write(Chunk.of(Map.<String, Object>of("ID", 2)));

        assertThat(storedItems()).containsExactly(Item.of(1, "y"), new Item(3, "c", null, null), Item.of(4, "d"));
    }

    @Test
    void ownSqlNamesTheBadItemAndDoesNotBlameItemsForItsOwnFaults() {
        write.table("items", Item.class).write(new Chunk<>(items(3)));
        Chunk<Item> changes = Chunk.of(Item.of(0, "a"), Item.of(1, "much too long"), Item.of(2, "c"));

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.sql("update items set name = :name where id = :id", Item.class)
                        .write(changes))
                .withMessageContaining("much too long")
                .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1));
        for (String wrong : List.of(
                "delete from items where id = ?",
                "delete from items where id = :code",
                "delete from nowhere where id = :id")) {
            assertThatExceptionOfType(RuntimeException.class)
                    .isThrownBy(() -> write.sql(wrong, Item.class).write(changes))
                    .isNotInstanceOf(BadItemException.class);
        }
        assertThat(storedItems()).isEqualTo(items(3));
    }

    /** Of three rows with the columns n and word, the table must refuse the one in which n is 2. */
    void assertSecondIsBad(String table) {
        Chunk<Map<String, Object>> rows =
                Chunk.of(Map.of("n", 1, "word", "a"), Map.of("n", 2, "word", "日本"), Map.of("n", 0, "word", "c"));

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table(table).write(rows))
                .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1))
                .matches(refusal -> !SqlErrors.isTransient(refusal), "is no outage");
    }

    static List<Item> items(int count) {
        return new ArrayList<>(
                IntStream.range(0, count).mapToObj(id -> Item.of(id, "n" + id)).toList());
    }

    List<Item> storedItems() {
        return jdbc.query(
                "select * from items order by id",
                (row, n) -> new Item(
                        row.getLong(1), row.getString(2), row.getBigDecimal(3), row.getObject(4, LocalDate.class)));
    }
}
