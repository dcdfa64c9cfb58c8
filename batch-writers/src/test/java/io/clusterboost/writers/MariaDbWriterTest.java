package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.test.TestDatabase;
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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;

@Tag("servers")
class MariaDbWriterTest extends WriterSuite {

    @Override
    TestDatabase open() {
        return TestDatabase.mariadb();
    }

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
            jdbc.execute("create or replace table routed (v " + type + ")");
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
    void anUpsertNeedsAUniqueKey() {
        assertThatExceptionOfType(BadDataException.class)
                .isThrownBy(
                        () -> write.table("items", Item.class).upsert("name").write(Chunk.of(Item.of(1, "a"))))
                .withMessage("The table items has no unique key on [name].");
    }

    @Test
    void storesItsOwnTypes() {
        jdbc.execute(
                "create table kinds (a bigint unsigned, b time, c year, d enum('x', 'y'), e json, f uuid, g bit(9), h boolean, i datetime(6))");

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
