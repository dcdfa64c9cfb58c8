package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.TestDatabase;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@Tag("servers")
class MariaDbReadTest extends MySqlFamilyReadSuite {

    @Override
    TestDatabase start() {
        return TestDatabase.mariadb();
    }

    @Test
    void halfOfASurrogatePairIsNoReplacementCharacter() {
        String table = table("sign varchar(9) character set utf8mb3", 0, row -> new Object[0]);
        jdbc.execute("insert into " + table + " values (x'eda080')");

        assertThatThrownBy(() -> Reading.all(read.table(table, String.class)))
                .hasMessageContainingAll("column sign", "cannot decode");
    }

    @Test
    void anEmptyKeyThatTheSessionTakesForNullDoesNotEndTheInput() {
        String table = table("code varchar(9) primary key", 0, row -> new Object[0]);
        jdbc.execute("insert into " + table + " values (''), ('a'), ('b')");
        Readers nulling = read.using(new DriverManagerDataSource(
                database.url() + (database.url().contains("?") ? "&" : "?")
                        + "sessionVariables=sql_mode=EMPTY_STRING_IS_NULL",
                database.username(),
                database.password()));

        assertThat(Reading.all(nulling.table(table, String.class).pageSize(1))).containsExactly("", "a", "b");
    }
}
