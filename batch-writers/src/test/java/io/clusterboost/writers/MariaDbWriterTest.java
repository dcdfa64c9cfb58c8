package io.clusterboost.writers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@Tag("servers")
class MariaDbWriterTest extends MySqlFamilyWriterSuite {

    @Override
    TestDatabase open() {
        return TestDatabase.mariadb();
    }

    @Test
    void storesAUuid() {
        jdbc.execute("create table uuids (id uuid)");

        write.table("uuids").write(Chunk.of(Map.of("id", new UUID(1, 2))));

        assertThat(jdbc.queryForObject("select concat(id) from uuids", String.class))
                .isEqualTo("00000000-0000-0001-0000-000000000002");
    }

    @Test
    void anEmptyTextNeverBecomesANull() {
        jdbc.execute("create table blank (word varchar(9))");
        transaction.executeWithoutResult(status -> {
            jdbc.execute("set sql_mode = 'STRICT_TRANS_TABLES,EMPTY_STRING_IS_NULL'");
            try {
                write.table("blank").write(Chunk.of(Map.of("word", "")));
                write.table("blank").write(Chunk.of(Map.of("word", ""), Map.of("word", "")));
            } finally {
                jdbc.execute("set sql_mode = default");
            }
        });

        assertThat(jdbc.queryForList("select word from blank", String.class)).containsExactly("", "", "");
    }

    @Test
    void fractionsOfASecondSurviveMySqlsDriver() {
        jdbc.execute("create table laps (at datetime(6), took time(3))");
        Writers connectorJ = new Writers(new DriverManagerDataSource(
                database.url().replace("jdbc:mariadb:", "jdbc:mysql:"), database.username(), database.password()));
        Chunk<Map<String, Object>> lap = Chunk.of(
                Map.of("at", LocalDateTime.parse("2024-03-04T05:06:07.000008"), "took", LocalTime.parse("00:01:02.5")));

        connectorJ.table("laps").write(lap);
        connectorJ.sql("insert into laps select :at, :took").write(lap);

        assertThat(jdbc.queryForList("select concat(at, ' ', took) from laps", String.class))
                .containsExactly("2024-03-04 05:06:07.000008 00:01:02.500", "2024-03-04 05:06:07.000008 00:01:02.500");
    }
}
