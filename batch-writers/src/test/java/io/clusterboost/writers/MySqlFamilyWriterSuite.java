package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.clusterboost.mapping.BadDataException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.infrastructure.item.Chunk;

/** What a writer does on both MariaDB and MySQL. */
abstract class MySqlFamilyWriterSuite extends WriterSuite {

    @Override
    String identity() {
        return "bigint auto_increment";
    }

    @Test
    void aNullNeverBecomesZeroOutsideStrictMode() {
        transaction.executeWithoutResult(status -> {
            jdbc.execute("set sql_mode = ''");
            assertThatExceptionOfType(BadItemException.class)
                    .isThrownBy(
                            () -> write.table("items", Item.class).write(Chunk.of(Item.of(1, "a"), Item.of(2, null))))
                    .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1));
            jdbc.execute("set sql_mode = default");
            status.setRollbackOnly();
        });
    }

    @Test
    void noValueIsCutToFitOutsideStrictMode() {
        jdbc.execute("create table short (id int auto_increment primary key, word varchar(2))");
        transaction.executeWithoutResult(status -> {
            jdbc.execute("set sql_mode = ''");
            try {
                jdbc.execute("insert into short values (1, 'a')");
                for (DatabaseWriter<Map<String, Object>> writer : List.of(
                        write.table("short"),
                        write.sql("insert into short (word) values (:word)"),
                        write.sql("update short set word = :word"))) {
                    assertThatExceptionOfType(BadItemException.class)
                            .isThrownBy(() -> writer.write(Chunk.of(Map.of("id", 0, "word", "long"))))
                            .withMessageContaining("column word");
                }
                assertThat(jdbc.queryForObject("select @@sql_mode", String.class))
                        .isEmpty();
            } finally {
                jdbc.execute("set sql_mode = default");
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"enum", "set"})
    void aNumberIsNeverTakenForTheLabelAtThatPosition(String type) {
        String table = "graded_" + type;
        jdbc.execute("create table " + table + " (grade " + type + "('good', 'bad', '1'))");

        for (Object position : List.of("2", " 2", "+2 ", 2)) {
            assertThatExceptionOfType(BadItemException.class)
                    .isThrownBy(() -> write.table(table).write(Chunk.of(Map.of("grade", position))))
                    .withMessageContainingAll("column grade", "labels");
        }
        write.table(table).write(Chunk.of(Map.of("grade", "1")));

        assertThat(jdbc.queryForList("select grade from " + table, String.class))
                .containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            year       | 1901       | 24                  | century
            time       | -1 10:00   | 2024-03-14 10:00:00 | has a date
            time(3)    | 10:00:00.5 | 2024-03-14T10:00    | has a date
            time       | 100000     | 20240314100000      | has a date
            char(2)    | 'ab  '     | 'ab\t'              | longer than 2
            varchar(2) | '😀 '      | 'ab\t'              | longer than 2""")
    void aValueIsNeverCompletedOrCutOnAGuess(String type, String good, String bad, String problem) {
        database.execute("drop table if exists guessed", "create table guessed (v " + type + ") charset utf8mb4");

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("guessed").write(Chunk.of(Map.of("v", good), Map.of("v", bad))))
                .withMessageContainingAll("column v", problem)
                .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1));
    }

    @Test
    void blanksAreNeverCutToFitALengthInBytes() {
        jdbc.execute("create table tiny (v tinytext) charset utf8mb4");
        write.table("tiny").write(Chunk.of(Map.of("v", "é".repeat(127) + " ")));

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("tiny").write(Chunk.of(Map.of("v", "é".repeat(127) + "  "))))
                .withMessageContaining("column v");
    }

    @Test
    void aChunkStoresWhatItsRowsWouldAlone() {
        Random random = new Random(1);
        List<Object> values = new ArrayList<>(List.of(
                16777.21f,
                0.1f,
                1.0,
                true,
                "007",
                7L,
                new BigDecimal("1.50"),
                new BigDecimal("1E+3"),
                new BigDecimal("1E-8")));
        Collections.addAll(
                values,
                LocalDate.of(10_000, 1, 1),
                LocalDate.of(67_560, 1, 1),
                LocalDateTime.of(67_560, 1, 1, 0, 0),
                LocalDateTime.of(2024, 1, 1, 0, 0));
        for (int round = 0; round < 3; round++) {
            Collections.addAll(
                    values,
                    random.nextFloat(),
                    random.nextDouble(),
                    LocalDateTime.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000), ZoneOffset.UTC));
        }
        for (String type : List.of("decimal(20, 10)", "float", "double", "varchar(40)", "date", "datetime(3)")) {
            database.execute("drop table if exists routed", "create table routed (v " + type + ")");
            for (DatabaseWriter<Map<String, Object>> writer :
                    List.of(write.table("routed"), write.sql("insert into routed values (:v)"))) {
                values.forEach(value -> assertThat(outcome(writer, value, 2))
                        .as("%s into %s", value, type)
                        .isEqualTo(outcome(writer, value, 1)));
            }
        }
    }

    /** A single row goes as the text of a plain INSERT. */
    private List<String> outcome(DatabaseWriter<Map<String, Object>> writer, Object value, int copies) {
        return transaction.execute(status -> {
            status.setRollbackOnly();
            try {
                writer.write(new Chunk<>(Collections.nCopies(copies, Map.of("v", value))));
                return jdbc.queryForList("select distinct concat(v) from routed", String.class);
            } catch (BadDataException refused) {
                return List.of("refused");
            }
        });
    }

    @Test
    void aChunkMayBeLargerThanAPacket() {
        jdbc.execute("create table documents (body longtext)");

        write.table("documents")
                .write(new Chunk<>(Collections.nCopies(180, Map.<String, Object>of("body", "x".repeat(100_000)))));

        assertThat(jdbc.queryForObject("select sum(length(body)) from documents", Long.class))
                .isEqualTo(18_000_000);
    }

    @Test
    void aRowLargerThanAPacketIsABadItem() {
        jdbc.execute("create table scans (id int primary key, body longtext, image longblob)");
        int limit = jdbc.queryForObject("select @@max_allowed_packet", Integer.class);
        Map<String, Object> small = Map.of("id", 1, "body", "a");

        for (TableWriter<Map<String, Object>> writer :
                List.of(write.table("scans"), write.table("scans").upsert())) {
            assertThatExceptionOfType(BadItemException.class)
                    .isThrownBy(() -> writer.write(Chunk.of(small, Map.of("id", 2, "body", "é".repeat(limit / 2)))))
                    .withMessageContainingAll("column body", "Raise max_allowed_packet")
                    .satisfies(refusal -> assertThat(refusal.index()).isEqualTo(1));
            assertThatExceptionOfType(BadItemException.class)
                    .isThrownBy(() -> writer.write(Chunk.of(Map.of("id", 2, "image", new byte[limit]))))
                    .withMessageContainingAll("column image", "Raise max_allowed_packet");
        }
    }

    @Test
    void aRowThatFitsAPacketOnlyAloneIsWritten() {
        jdbc.execute("create table books (body longtext)");
        int limit = jdbc.queryForObject("select @@max_allowed_packet", Integer.class);

        write.table("books")
                .write(Chunk.of(Map.of("body", "a".repeat(400_000)), Map.of("body", "b".repeat(limit - 10_000))));

        assertThat(jdbc.queryForList("select length(body) from books", Integer.class))
                .containsExactly(400_000, limit - 10_000);
    }

    @Test
    void aGivenValueWinsOverADefaultExpression() {
        record Stamped(String id, LocalDateTime createdAt) {}
        jdbc.execute(
                "create table stamped (id char(36) default (uuid()), created_at datetime default current_timestamp)");

        write.table("stamped", Stamped.class).write(Chunk.of(new Stamped("given", LocalDateTime.of(2001, 2, 3, 4, 5))));

        assertThat(jdbc.queryForObject("select concat(id, ' ', created_at) from stamped", String.class))
                .isEqualTo("given 2001-02-03 04:05:00");
    }

    @Test
    void aNullNeverBecomesTheTimeOfTheLoad() {
        record Seen(LocalDateTime at) {}
        jdbc.execute("create table seen (at timestamp not null)");

        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("seen", Seen.class).write(Chunk.of(new Seen(null))))
                .withMessage("column at: null is not allowed");
    }

    @Test
    void anInvisibleGeneratedColumnIsNotWritten() {
        jdbc.execute("create table hidden (n int, twice int as (n * 2) virtual invisible)");

        write.table("hidden").write(Chunk.of(Map.of("n", 2, "twice", 0)));

        assertThat(jdbc.queryForObject("select twice from hidden", Integer.class))
                .isEqualTo(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            checked  | n int, word varchar(9), check (n < 2))
            narrow   | n int, word varchar(9) character set latin1)
            ranged   | n int, word varchar(9)) partition by range (n) (partition low values less than (2))""")
    void aRowThatTheTableRefusesIsABadItem(String table, String definition) {
        jdbc.execute("create table " + table + " (" + definition);

        assertSecondIsBad(table);
    }

    @Test
    void aRowOutsideAViewsCheckIsABadItem() {
        database.execute(
                "create table viewed (n int, word varchar(9))",
                "create view low as select * from viewed where n < 2 with check option");

        assertSecondIsBad("low");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'45000'", "'HY000'", "'U0001' set mysql_errno = 777"})
    void aTriggersRefusalIsABadItem(String signal) {
        database.execute(
                "drop table if exists guarded",
                "create table guarded (n int, word varchar(9))",
                "create trigger guard before insert on guarded for each row if new.n = 2 then signal sqlstate " + signal
                        + "; end if");

        assertSecondIsBad("guarded");
    }

    @Test
    void aTableThatCannotRollBackIsNamedForEveryKindOfWriter() {
        database.execute(
                "create table old (id int primary key, n int) engine = MyISAM",
                "create view over_old as select * from old",
                "create table logged (id int)",
                "create trigger logs after insert on logged for each row insert into old values (new.id, 1)",
                "create procedure tally() update old set n = n + 1",
                "create table tallied (id int)",
                "create trigger tallies after insert on tallied for each row call tally()");

        for (DatabaseWriter<?> writer : List.of(
                write.table("old"),
                write.table("over_old"),
                write.table("logged"),
                write.table("tallied"),
                write.sql("/* an update in one call */ call tally()"),
                write.table("old").update("n"),
                write.sql("insert ignore into `old`(id) values (:id)"),
                write.several(Item.class).one(item -> Map.<String, Object>of(), write.table("old")))) {
            assertThatIllegalStateException()
                    .isThrownBy(writer::requireRollback)
                    .withMessageContainingAll("old has the engine MyISAM", "engine = InnoDB");
        }
        assertThatNoException().isThrownBy(write.table("items")::requireRollback);
        assertThatNoException()
                .isThrownBy(
                        write.sql("insert into items (id, name) select id, 'update old' from old")::requireRollback);
    }

    @Test
    void theSearchForABadRowDoublesNoneInATableThatCannotRollBack() {
        jdbc.execute("create table unsafe (n int, check (n < 3)) engine = MyISAM");

        assertThatIllegalStateException()
                .isThrownBy(() -> write.table("unsafe").write(Chunk.of(Map.of("n", 1), Map.of("n", 2), Map.of("n", 3))))
                .withMessageContaining("cannot roll back");
        assertThat(jdbc.queryForList("select n from unsafe", Integer.class)).containsExactly(1, 2);
    }

    @Test
    void anUpsertNeedsAUniqueKey() {
        assertThatExceptionOfType(BadDataException.class)
                .isThrownBy(
                        () -> write.table("items", Item.class).upsert("name").write(Chunk.of(Item.of(1, "a"))))
                .withMessage("The table items has no unique key on [name].");
    }

    @Test
    void storesItsOwnTypes() {
        jdbc.execute(
                "create table kinds (a bigint unsigned, b time, c year, d enum('x', 'y'), e json, f char(36), g bit(9), h boolean, i datetime(6))");

        write.table("kinds")
                .write(Chunk.of(Map.<String, Object>of(
                        "a",
                        "18446744073709551615",
                        "b",
                        "838:59:59",
                        "c",
                        2024,
                        "d",
                        "y",
                        "e",
                        "[1]",
                        "f",
                        new UUID(1, 2),
                        "g",
                        new byte[] {1, 3},
                        "h",
                        true,
                        "i",
                        "2024-03-31T02:30:00.000001")));

        assertThat(jdbc.queryForObject("select concat_ws(' ', a, b, c, d, e, f, g + 0, h, i) from kinds", String.class))
                .isEqualTo(
                        "18446744073709551615 838:59:59 2024 y [1] 00000000-0000-0001-0000-000000000002 259 1 2024-03-31 02:30:00.000001");
        assertThatExceptionOfType(BadItemException.class)
                .isThrownBy(() -> write.table("kinds").write(Chunk.of(Map.<String, Object>of("d", "z"))))
                .withMessageStartingWith("column d: 'z'");
    }
}
