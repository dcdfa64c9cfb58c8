package io.clusterboost.failover.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/**
 * Makes rows take time without using the processor, or fail. Files in the folder {@code gates} steer it from outside,
 * even while the database is down: {@value #HOLD} stops every row, and {@value #HURRY} ends all waiting.
 */
public final class Pace implements ItemProcessor<Row, Row> {

    public static final String HOLD = "hold";
    public static final String HURRY = "hurry";

    private static final long SHORTEST_SLEEP_NANOS = Duration.ofMillis(1).toNanos();

    private final Path hold;
    private final Path hurry;
    private final long micros;
    private final long hotFrom;
    private final long hotThrough;
    private final long hotMicros;
    private final long failAt;
    private final long exhaustAt;
    private long owedNanos;

    Pace(JobParameters job) {
        Path gates = Path.of(URLDecoder.decode(job.getString("gates", ""), UTF_8));
        hold = gates.resolve(HOLD);
        hurry = gates.resolve(HURRY);
        micros = job.getLong("micros", 0L);
        hotFrom = job.getLong("hotFrom", 0L);
        hotThrough = job.getLong("hotThrough", 0L);
        hotMicros = job.getLong("hotMicros", 0L);
        failAt = job.getLong("failAt", 0L);
        exhaustAt = job.getLong("exhaustAt", 0L);
    }

    @Override
    public Row process(Row row) throws InterruptedException {
        if (hurry.toFile().exists()) {
            return row;
        }
        if (row.id() == failAt) {
            throw new IllegalArgumentException("Row " + failAt + " is refused");
        }
        if (row.id() == exhaustAt) {
            System.out.println(new long[Integer.MAX_VALUE - 8].length);
        }
        while (hold.toFile().exists()) {
            Thread.sleep(20);
        }
        spend(row.id() >= hotFrom && row.id() <= hotThrough ? hotMicros : micros);
        return row;
    }

    void awaitHurry() throws InterruptedException {
        while (!Files.exists(hurry)) {
            Thread.sleep(20);
        }
    }

    /** A sleep overshoots, so the next is shortened: a job's ideal time is the sum of its rows' costs. */
    private void spend(long cost) throws InterruptedException {
        owedNanos += TimeUnit.MICROSECONDS.toNanos(cost);
        if (owedNanos >= SHORTEST_SLEEP_NANOS) {
            long start = System.nanoTime();
            TimeUnit.NANOSECONDS.sleep(owedNanos);
            // A freeze earns no credit.
            owedNanos = Math.max(-5 * SHORTEST_SLEEP_NANOS, owedNanos - (System.nanoTime() - start));
        }
    }
}
