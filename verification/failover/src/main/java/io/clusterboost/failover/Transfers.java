package io.clusterboost.failover;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Accounts in the source between which money keeps moving, and a reader that watches the table that they replace. Their sum
 * never changes, so any mixture of two points in time shows.
 */
final class Transfers implements AutoCloseable {

    static final int ACCOUNTS = 20_000;

    private static final long EACH = 100;
    private static final String COLUMNS =
            "id bigint primary key, label varchar(40) not null, amount numeric(12, 2) not null";

    private final Databases databases;
    private final JdbcTemplate source;
    private final TransactionTemplate transactions;
    private final Random random;
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(2);
    private final Set<String> mixtures = ConcurrentHashMap.newKeySet();
    private final AtomicLong looks = new AtomicLong();
    private final AtomicLong transfers = new AtomicLong();
    private boolean paused;

    @SuppressWarnings("FutureReturnValueIgnored") // Both run until they are closed, and are counted.
    Transfers(Product product, Databases databases, Random random) {
        this.databases = databases;
        this.random = random;
        this.source = new JdbcTemplate(databases.sourceAsOwner().dataSource());
        this.transactions = new TransactionTemplate(
                new JdbcTransactionManager(databases.sourceAsOwner().dataSource()));
        databases
                .sourceAsOwner()
                .execute(
                        "create table account (" + COLUMNS + ", changed " + product.instantType() + " not null)",
                        "create index account_changed on account (changed)",
                        "insert into account select seq, 'account', " + EACH + ", current_timestamp(6) from "
                                + product.series(ACCOUNTS),
                        "grant select on account to " + databases.sourceReader());
        if (product != Product.POSTGRESQL) {
            databases.sourceAsOwner().execute("grant process on *.* to " + databases.sourceReader());
        }
        databases.target().execute("create table replaced (" + COLUMNS + ")", "create table synced (" + COLUMNS + ")");
        threads.scheduleWithFixedDelay(() -> despiteFaults(this::transfer), 0, 20, TimeUnit.MILLISECONDS);
        threads.scheduleWithFixedDelay(() -> despiteFaults(this::look), 0, 100, TimeUnit.MILLISECONDS);
    }

    private static void despiteFaults(Runnable work) {
        try {
            work.run();
        } catch (DataAccessException | TransactionException outage) {
            LoggerFactory.getLogger(Transfers.class).debug("The database is under a fault", outage);
        }
    }

    private synchronized void transfer() {
        if (!paused) {
            String move = "update account set amount = amount + ?, changed = current_timestamp(6) where id = ?";
            int amount = 1 + random.nextInt(50);
            transactions.executeWithoutResult(status -> {
                source.update(move, -amount, 1 + random.nextInt(ACCOUNTS));
                source.update(move, amount, 1 + random.nextInt(ACCOUNTS));
            });
            transfers.incrementAndGet();
        }
    }

    /** Returns when no transfer is under way. */
    synchronized void pause(boolean pause) {
        paused = pause;
    }

    /** True if the table is filled. */
    boolean look() {
        List<Long> seen = databases
                .inTarget()
                .sql("select count(*), coalesce(sum(amount), 0) from replaced")
                .query((row, number) -> List.of(row.getLong(1), row.getLong(2)))
                .single();
        if (seen.get(0) > 0 && !seen.equals(List.of((long) ACCOUNTS, ACCOUNTS * EACH))) {
            mixtures.add("rows and sum " + seen);
        }
        looks.incrementAndGet();
        return seen.get(0) > 0;
    }

    Comparison compareSynced() {
        return Comparison.of(
                databases.sourceAsOwner().dataSource(),
                "account",
                databases.target().dataSource(),
                "synced");
    }

    boolean areSound() {
        return mixtures.isEmpty() && transfers.get() > 0;
    }

    @Override
    public String toString() {
        return "%s transfers, %s looks at the replaced table, mixtures %s".formatted(transfers, looks, mixtures);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
