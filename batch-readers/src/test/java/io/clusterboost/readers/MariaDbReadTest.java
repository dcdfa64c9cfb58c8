package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.TestDatabase;
import java.math.BigInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.ExecutionContext;

@Tag("servers")
class MariaDbReadTest extends JdbcSuite {

    @Override
    TestDatabase start() {
        return TestDatabase.mariadb();
    }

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
    void textThatDiffersOnlyInCaseIsNoUniqueKey() {
        String table = table("word varchar(9)", 2, row -> new Object[] {row == 1 ? "a" : "A"});

        assertThatThrownBy(() -> read.table(table).key("word").plan(1)).hasMessageContaining("not unique");
    }

    @Test
    void closingACursorDoesNotReadTheRest() {
        JdbcSource<Long> endless =
                read.query("select seq from seq_1_to_100000000000", Long.class).fetchSize(10);

        assertThat(Reading.some(endless, new ExecutionContext(), 2)).containsExactly(1L, 2L);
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
        assertThatThrownBy(() -> Reading.all(read.table(table))).hasMessageContaining("column flag: '2'");
    }
}
