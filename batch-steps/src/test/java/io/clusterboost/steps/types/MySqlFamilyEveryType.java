package io.clusterboost.steps.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.TestDatabase;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;

/** What MariaDB and MySQL share. */
abstract class MySqlFamilyEveryType extends EveryTypeContract {

    private static final Instant FIRST = Instant.parse("2024-10-27T00:30:00Z");
    private static final Instant SECOND = FIRST.plusSeconds(3600);

    /** A new server knows no zone by name. This one has the changes of 2024. */
    static TestDatabase withZone(TestDatabase database) {
        database.execute(
                "replace into mysql.time_zone values (1, 'N')",
                "replace into mysql.time_zone_name values ('" + ZONE + "', 1)",
                "replace into mysql.time_zone_transition_type values (1, 0, 3600, 0, 'CET'), (1, 1, 7200, 1, 'CEST')",
                "replace into mysql.time_zone_transition values (1, 1711846800, 1), (1, 1729990800, 0)");
        return database;
    }

    /** MariaDB's default mode, which allows zero dates. */
    @Override
    String enteringZone() {
        return "set time_zone = '" + ZONE + "', sql_mode = 'strict_trans_tables'";
    }

    /** No local time names both halves of the hour that occurs twice. */
    @Override
    void seed(String insert) {
        jdbc.execute("set time_zone = '+00:00'");
        try {
            jdbc.execute(insert);
        } finally {
            jdbc.execute(enteringZone());
        }
    }

    @Override
    String image(TypeCase type) {
        String stored = switch (type.definition().split("\\W", -1)[0]) {
            case "float", "double" -> "cast(val as double)";
            case "timestamp" -> "unix_timestamp(val)";
            case "vector" -> "hex(val)";
            case "enum", "set", "bit" -> "val + 0";
            default -> "val";
        };
        return "concat(left(hex(concat(%s)), 100), ' ', crc32(concat(%s)))".formatted(stored, stored);
    }

    @Test
    void aTimestampIsReadAsItsInstant() {
        seedBothHalvesOfTheRepeatedHour();
        record Stamp(int id, Instant val) {}

        assertThat(Way.all(read.table("src", Stamp.class)))
                .extracting(Stamp::val)
                .containsExactly(FIRST, SECOND);
    }

    @Test
    void aLocalTimeThatWouldStandForAnotherInstantIsRefused() {
        seedBothHalvesOfTheRepeatedHour();
        record Stamp(int id, LocalDateTime val) {}

        assertThatThrownBy(() -> Way.all(read.table("src", Stamp.class)))
                .hasMessageContainingAll("column val", "twice");
        assertThat(Way.all(read.table("src", Stamp.class).zone(ZoneId.of(ZONE))))
                .extracting(Stamp::val)
                .containsOnly(LocalDateTime.parse("2024-10-27T02:30"));
    }

    @Test
    void anInstantIsStoredBesideALocalTimeAndTheSessionKeepsItsZone() {
        createTables("id int, val timestamp null, local timestamp null, made datetime default current_timestamp");
        record Stamp(int id, Instant val, LocalDateTime local) {}
        LocalDateTime summer = LocalDateTime.parse("2024-07-01T12:00");

        write.table("dst", Stamp.class).write(Chunk.of(new Stamp(1, FIRST, summer), new Stamp(2, SECOND, summer)));

        assertThat(jdbc.queryForList("""
                        select unix_timestamp(val) from dst
                        where local = '2024-07-01 12:00' and made between now() - interval 20 minute and now()
                        order by id""", Long.class)).containsExactly(FIRST.getEpochSecond(), SECOND.getEpochSecond());
        assertThat(jdbc.queryForObject("select @@time_zone", String.class)).isEqualTo(ZONE);
    }

    @Test
    void aZeroDateIsNoLocalDate() {
        createTables("val date");
        seed("insert into src values ('0000-00-00')");
        record Day(LocalDate val) {}

        assertThatThrownBy(() -> Way.all(read.table("src", Day.class)))
                .hasMessageContaining("column val: '0000-00-00'");
    }

    private void seedBothHalvesOfTheRepeatedHour() {
        createTables("id int primary key, val timestamp null");
        seed("insert into src values (1, '2024-10-27 00:30'), (2, '2024-10-27 01:30')");
    }

    final List<String> withoutACase(List<String> types) {
        return types.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name ->
                        cases().stream().noneMatch(type -> type.definition().matches(name + "\\b.*")))
                .toList();
    }
}
