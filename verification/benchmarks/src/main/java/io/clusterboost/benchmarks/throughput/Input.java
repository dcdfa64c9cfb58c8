package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.InputSet;
import io.clusterboost.benchmarks.input.Part;
import io.clusterboost.benchmarks.input.Payment;
import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.benchmarks.input.Shape;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;
import org.springframework.util.FileSystemUtils;

/** The rows to load, as the table {@code source} and as files, and the check that a run has loaded exactly them. */
final class Input implements AutoCloseable {

    static final int SESSIONS = Runtime.getRuntime().availableProcessors();

    final Rows rows;
    private final Product product;
    private final TestDatabase database;
    private final Map<String, String> expected = new HashMap<>();

    Input(Product product, TestDatabase database, Shape shape, InputSet set, int count) throws IOException {
        this.product = product;
        this.database = database;
        this.rows = new Rows(shape, set, count, Files.createTempDirectory("cluster-boost-input-"));
        // The server reads and writes these files, perhaps as another user.
        Files.setPosixFilePermissions(rows.folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
        String columns = columns();
        database.execute("create table source" + columns, "create table target" + columns);
        shape.indexes().forEach(column -> database.execute("create index on target (" + column + ")"));
        inEachPart(SESSIONS, part -> product.load("source", part.file(), false));
        database.execute(product.analyze("source"));
    }

    String columns() {
        return rows.shape().fields().stream()
                .map(field -> field.name() + " " + field.sqlType())
                .collect(Collectors.joining(", ", " (", ", primary key (id))"));
    }

    /** Joins the parts under a header. */
    void writeWholeFile() throws IOException {
        try (OutputStream whole = Files.newOutputStream(rows.wholeFile())) {
            whole.write((rows.header() + "\n").getBytes(StandardCharsets.UTF_8));
            for (Part part : rows.cutInto(SESSIONS)) {
                Files.copy(part.file(), whole);
            }
        }
    }

    /** What the processor adds to each amount. Only a plain payment has one that does. */
    BigDecimal fee() {
        return rows.shape() == Shape.PAYMENTS ? Payment.FEE : BigDecimal.ZERO;
    }

    /** Runs one statement for each part side by side. */
    Duration inEachPart(int sessions, Function<Part, String> statement) {
        long started = System.nanoTime();
        rows.cutInto(sessions).stream()
                .map(part -> CompletableFuture.runAsync(
                        () -> database.execute(statement.apply(part)), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        return Duration.ofNanos(System.nanoTime() - started);
    }

    /** Gives a run its target as the work wants it and a server at rest, and then checks every column of every row. */
    Supplier<Duration> checked(Work work, BigDecimal fee, Supplier<Duration> run) {
        if (work.to() == Work.To.NOWHERE) {
            return run;
        }
        String faulty = work.to() == Work.To.REJECTS ? " where id % " + Payment.FAULTY_EVERY + " <> 0" : "";
        String wanted = expected.computeIfAbsent("source" + faulty, source -> checksum(source, BigDecimal.ZERO));
        Set<Long> checkedExports = new HashSet<>();
        return () -> {
            prepare(work, fee);
            Duration time = run.get();
            if (work.isExport()) {
                // Loading an export takes several times as long as making it.
                if (!checkedExports.add(crcOf(rows.exportedFile()))) {
                    rows.exportedFile().toFile().delete();
                    return time;
                }
                rows.requireExportInKeyOrder();
                database.execute(product.load("target", rows.exportedFile(), true));
                rows.exportedFile().toFile().delete();
            }
            String found = checksum("target", fee);
            Assert.state(found.equals(wanted), () -> "The target holds " + found + ", and the source " + wanted);
            if (work.to() == Work.To.REJECTS) {
                int rejects = new JdbcTemplate(database.dataSource()).update("delete from cb_reject");
                Assert.state(
                        wanted.startsWith(rows.count() - rejects + " "), () -> "There were " + rejects + " rejects");
            }
            return time;
        };
    }

    private static long crcOf(Path file) {
        try (CheckedInputStream bytes = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return bytes.getChecksum().getValue();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private void prepare(Work work, BigDecimal fee) {
        database.execute("truncate target");
        String paid = "amount + " + fee;
        switch (work.to()) {
            case UPSERT -> fillTarget("-1", "id % 2 = 0");
            case IGNORE -> fillTarget(paid, "id % 2 = 0");
            case OVERWRITE -> fillTarget("-1", "true");
            case REFRESH -> fillTarget("case when id % 200 < 3 then -1 else " + paid + " end", "id % 200 <> 100");
            case REPLACE -> {
                database.execute(
                        "insert into target select -id, name, amount, status, created_date from source where id % 200 = 2");
                fillTarget("case when id % 200 < 2 then -1 else " + paid + " end", "id % 200 <> 100");
            }
            default -> {}
        }
        database.execute(product.settle());
    }

    private void fillTarget(String amount, String condition) {
        database.execute(
                "insert into target select id, name, %s, status, created_date from source where %s order by id"
                        .formatted(amount, condition),
                product.analyze("target"));
    }

    private String checksum(String table, BigDecimal fee) {
        String hash = product.hash(rows.header().replace("amount", "amount - " + fee));
        return Objects.requireNonNull(new JdbcTemplate(database.dataSource())
                .queryForObject(
                        "select count(*), sum(" + hash + ") from " + table,
                        (row, number) -> row.getLong(1) + " rows with hash " + row.getString(2)));
    }

    @Override
    public void close() throws IOException {
        database.execute("drop table source, target");
        FileSystemUtils.deleteRecursively(rows.folder());
    }
}
