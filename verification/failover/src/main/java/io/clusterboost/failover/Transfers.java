package io.clusterboost.failover;

import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;

/**
 * Accounts in the source between which money keeps moving, and a reader that watches the table that they replace. Their sum
 * never changes, so any mixture of two points in time shows.
 */
final class Transfers implements AutoCloseable {

    static final int ACCOUNTS = 20_000;

    /** The accounts above this are for slow transfers. Each takes new ones, so that no later change hides a missed one. */
    private static final int BUSY_ACCOUNTS = 15_000;

    /** Longer than the overlap of an incremental run, and than most such runs. */
    private static final Duration SLOW = Duration.ofSeconds(12);

    private static final long EACH = 100;
    private static final String COLUMNS =
            "id bigint primary key, label varchar(40) not null, amount numeric(12, 2) not null";

    private final Databases databases;
    private final JdbcTemplate source;
    private final Random random;
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(3);
    private final Set<String> mixtures = ConcurrentHashMap.newKeySet();
    private final AtomicLong looks = new AtomicLong();
    private final AtomicLong transfers = new AtomicLong();
    private final AtomicInteger slowTransfers = new AtomicInteger();
    private final Set<Long> pictures = ConcurrentHashMap.newKeySet();

    @SuppressWarnings("FutureReturnValueIgnored") // They run until they are closed, and are counted.
    Transfers(Product product, Databases databases, Random random) {
        this.databases = databases;
        this.random = random;
        this.source = new JdbcTemplate(databases.sourceAsOwner().dataSource());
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
        threads.scheduleWithFixedDelay(() -> despiteFaults(this::transferSlowly), 5, 5, TimeUnit.SECONDS);
        threads.scheduleWithFixedDelay(() -> despiteFaults(this::look), 0, 100, TimeUnit.MILLISECONDS);
    }

    private static void despiteFaults(Runnable work) {
        try {
            work.run();
        } catch (DataAccessException outage) {
            LoggerFactory.getLogger(Transfers.class).debug("The database is under a fault", outage);
        }
    }

    private void transfer() {
        move(1 + random.nextInt(BUSY_ACCOUNTS), 1 + random.nextInt(BUSY_ACCOUNTS), Duration.ZERO);
    }

    private void transferSlowly() {
        int from = BUSY_ACCOUNTS + 1 + 2 * slowTransfers.getAndIncrement() % (ACCOUNTS - BUSY_ACCOUNTS);
        move(from, from + 1, SLOW);
    }

    private void move(int from, int to, Duration beforeCommit) {
        String move = "update account set amount = amount + %d, changed = current_timestamp(6) where id = %d";
        int amount = 1 + random.nextInt(50);
        source.execute((Connection connection) -> {
            connection.setAutoCommit(false);
            try (Statement statement = connection.createStatement()) {
                statement.execute(move.formatted(-amount, from));
                statement.execute(move.formatted(amount, to));
            }
            Await.pause(beforeCommit);
            connection.commit();
            return true;
        });
        transfers.incrementAndGet();
    }

    /** Returns when the last transfer has ended. */
    void stop() {
        threads.shutdown();
        Await.that("the last transfer").until(threads::isTerminated);
    }

    boolean haveStopped() {
        return threads.isShutdown();
    }

    void requireReplaced() {
        look();
        Assert.state(!pictures.isEmpty() && mixtures.isEmpty(), () -> "The replaced table is wrong: " + this);
    }

    /** The table may be empty only until it is first seen filled. */
    private synchronized void look() {
        List<Long> seen = databases
                .inTarget()
                .sql("select count(*), coalesce(sum(amount), 0), coalesce(sum(id * amount), 0) from replaced")
                .query((row, number) -> List.of(row.getLong(1), row.getLong(2), row.getLong(3)))
                .single();
        if (seen.get(0) == ACCOUNTS && seen.get(1) == ACCOUNTS * EACH) {
            pictures.add(seen.get(2));
        } else if (seen.get(0) > 0 || !pictures.isEmpty()) {
            mixtures.add("rows and sum " + seen.subList(0, 2));
        }
        looks.incrementAndGet();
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
        return "%s transfers, %s slow ones begun, %s looks at the replaced table, %d states of it, mixtures %s"
                .formatted(transfers, slowTransfers, looks, pictures.size(), mixtures);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
