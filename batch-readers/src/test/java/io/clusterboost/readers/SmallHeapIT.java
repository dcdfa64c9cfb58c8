package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class SmallHeapIT {

    record Scan(long id, String content) {}

    /** Reads the table in a process of its own. */
    public static void main(String[] login) {
        Source<Scan> scans =
                new Readers(new DriverManagerDataSource(login[0], login[1], login[2])).table("scan", Scan.class);
        try (Cursor<Scan> cursor = scans.open(scans.plan(1).settings(), Range.ALL)) {
            cursor.next(100, Long.MAX_VALUE / 2);
        }
    }

    @Test
    @Timeout(60)
    void aValueLargerThanTheHeapIsNamedByTableAndKey() throws Exception {
        try (TestDatabase database = TestDatabase.postgres()) {
            database.execute(
                    "create table scan (id bigint primary key, content text)",
                    "insert into scan select id, repeat('x', case id when 17 then 50000000 else 10 end)"
                            + " from generate_series(1, 30) id");

            Process reading = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx32m",
                            "-cp",
                            System.getProperty("java.class.path"),
                            SmallHeapIT.class.getName(),
                            database.url(),
                            database.username(),
                            database.password())
                    .redirectErrorStream(true)
                    .start();

            assertThat(new String(reading.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .containsPattern("ran out while reading .*scan, row id = 17");
        }
    }
}
