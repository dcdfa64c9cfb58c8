package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Reads several times the heap, with no setting on the driver. */
@Timeout(120)
class FlatMemoryIT extends CsvFixture {

    record Row(int id, String body) {}

    private static final long TOTAL = 500_000_000;

    @Test
    void postgres() throws Exception {
        readsIn(TestDatabase.postgres(), "insert into ids select generate_series(1, 500000)");
    }

    @Test
    @Tag("servers")
    void mariadb() throws Exception {
        readsIn(TestDatabase.mariadb(), "insert into ids select seq from seq_1_to_500000");
    }

    @Test
    void csv() throws Exception {
        Path file = folder.resolve("large.csv");
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("id,body\n");
            for (int id = 0; id < 5000; id++) {
                out.write(id + "," + "x".repeat(50_000) + "\n");
            }
        }
        assertThat(characters(read.csv(file, Row.class))).isEqualTo(TOTAL / 2);
    }

    private static void readsIn(TestDatabase database, String fill) throws Exception {
        try (database;
                Connection connection =
                        DriverManager.getConnection(database.url(), database.username(), database.password())) {
            database.execute("create table ids(id int primary key)", fill);
            // No pool, which would put auto-commit back by itself.
            Readers read = new Readers(new SingleConnectionDataSource(connection, true));
            JdbcSource<Row> rows = read.query("select id, repeat('x', 1000) as body from ids", Row.class);
            JdbcSource<Row> growing = read.query(
                    "select id, repeat('x', case when id > 20000 then 20000 else 0 end) as body from ids where id <= 32500",
                    Row.class);

            assertThat(characters(rows)).isEqualTo(TOTAL);
            assertThat(characters(rows.key("id").cursor().fetchSize(500))).isEqualTo(TOTAL);
            assertThat(characters(growing.key("id"))).isEqualTo(TOTAL / 2);
            assertThat(connection.getAutoCommit()).isTrue();
        }
    }

    private static long characters(Source<Row> source) throws Exception {
        assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(128 << 20);
        ItemStreamReader<Row> reader = source.reader();
        reader.open(new ExecutionContext());
        long characters = 0;
        for (Row row = reader.read(); row != null; row = reader.read()) {
            characters += row.body().length();
        }
        reader.close();
        return characters;
    }
}
