package io.clusterboost.failover;

import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The table {@code ledger}, whose sum stays the same while transfers run between its accounts. */
final class Ledger implements AutoCloseable {

    static final long ACCOUNTS = 60_000;

    private static final BigDecimal SUM = BigDecimal.valueOf(ACCOUNTS * 1000);
    private static final Duration BETWEEN_TRANSFERS = Duration.ofMillis(10);

    private final JdbcClient jdbc;
    private final AtomicLong transfers = new AtomicLong();
    private volatile boolean closed;

    Ledger(Product product, TestDatabase database, String columns, String reader) {
        this.jdbc = JdbcClient.create(database.dataSource());
        database.execute(
                "create table ledger (" + columns + ", primary key (id))",
                "insert into ledger select seq, concat('account ', seq), 1000 from " + product.series(ACCOUNTS),
                product.analyze("ledger"),
                "grant select on ledger to " + reader);
        Thread thread = new Thread(this::transferUntilClosed, "transfers");
        thread.setDaemon(true);
        thread.start();
    }

    private void transferUntilClosed() {
        Random random = new Random(1);
        while (!closed) {
            long from = random.nextLong(1, ACCOUNTS);
            try {
                jdbc.sql("update ledger set amount = amount + case when id = :from then -:cents else :cents end / 100.0"
                                + " where id in (:from, :to)")
                        .param("from", from)
                        .param("to", random.nextLong(from + 1, ACCOUNTS + 1))
                        .param("cents", random.nextInt(1, 10_000))
                        .update();
                transfers.incrementAndGet();
            } catch (DataAccessException outage) {
                // The database is one of the things that fail.
            }
            Await.pause(BETWEEN_TRANSFERS);
        }
    }

    long transfers() {
        return transfers.get();
    }

    /** An export with another sum counts as one changed row. */
    static Comparison compare(Path export) {
        try {
            List<String[]> rows = Files.readAllLines(export).stream()
                    .skip(1)
                    .map(line -> line.split(",", -1))
                    .toList();
            long accounts = rows.stream().map(row -> row[0]).distinct().count();
            BigDecimal sum = rows.stream().map(row -> new BigDecimal(row[2])).reduce(BigDecimal.ZERO, BigDecimal::add);
            return new Comparison(
                    ACCOUNTS, ACCOUNTS - accounts, rows.size() - accounts, sum.compareTo(SUM) == 0 ? 0 : 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
