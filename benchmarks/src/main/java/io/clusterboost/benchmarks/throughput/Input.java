package io.clusterboost.benchmarks.throughput;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.FileSystemUtils;

/** The rows to load, as a table and as CSV files, and the check that a run has loaded exactly them. */
final class Input implements AutoCloseable {

    static final String WHOLE_FILE = "whole.csv";

    private static final String COLUMNS = "(id bigint primary key, name varchar(100), amount numeric(10, 2),"
            + " status varchar(50), created_date timestamp)";

    private final TestDatabase database;
    private final int rows;
    private final Path folder = Files.createTempDirectory("cluster-boost-input-");
    private final Map<String, String> checksums = new HashMap<>();

    Input(TestDatabase database, int rows) throws IOException {
        this.database = database;
        this.rows = rows;
        // The server writes and reads these files, perhaps as another user.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        database.execute(
                "create table source " + COLUMNS,
                "create table target " + COLUMNS,
                """
                insert into source
                select n, 'Customer ' || n * 7919 %% 1000003, n * 104729 %% 9999991 / 100.0,
                       (array['NEW', 'PAID', 'SHIPPED', 'CANCELLED'])[1 + n %% 4],
                       timestamp '2024-01-01' + n * 31 %% 31536000 * interval '1 second'
                from generate_series(1, %d::bigint) n""".formatted(rows),
                "vacuum (freeze, analyze) source");
        export(folder.resolve(WHOLE_FILE), "true", true);
    }

    Path folder() {
        return folder;
    }

    /** Cuts the file into parts, unless that is done. */
    List<Part> cutInto(int count) {
        List<Part> parts = IntStream.range(0, count)
                .mapToObj(number -> new Part(number, count, rows))
                .toList();
        parts.stream()
                .filter(part -> !Files.exists(part.fileIn(folder)))
                .forEach(part -> export(part.fileIn(folder), part.condition(), false));
        return parts;
    }

    Supplier<Duration> checked(BigDecimal fee, Supplier<Duration> run) {
        return checked(fee, "true", run);
    }

    /** Gives a run an empty target and a server at rest, and then checks every column of every row. */
    Supplier<Duration> checked(BigDecimal fee, String expectedRows, Supplier<Duration> run) {
        String checksum = checksums.computeIfAbsent(
                expectedRows, condition -> checksum("source where " + condition, BigDecimal.ZERO));
        return () -> {
            database.execute("truncate target", "checkpoint");
            Duration time = run.get();
            String found = checksum("target", fee);
            if (!found.equals(checksum)) {
                throw new IllegalStateException("The target holds " + found + ", and the source " + checksum);
            }
            return time;
        };
    }

    private void export(Path file, String condition, boolean header) {
        database.execute("""
                copy (select id, name, amount, status, to_json(created_date) #>> '{}' as created_date
                      from source where %s order by id) to '%s' (format csv, header %s)""".formatted(condition, file, header));
    }

    private String checksum(String table, BigDecimal fee) {
        String query = "select count(*) || ' rows with hash ' || coalesce(sum(hash_record_extended("
                + "row(id, name, amount - ?, status, created_date), 0)), 0) from " + table;
        return Objects.requireNonNull(new JdbcTemplate(database.dataSource()).queryForObject(query, String.class, fee));
    }

    @Override
    public void close() throws IOException {
        FileSystemUtils.deleteRecursively(folder);
    }
}
