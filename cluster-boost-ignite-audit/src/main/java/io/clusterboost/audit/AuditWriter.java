package io.clusterboost.audit;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes this node's records behind the tasks' backs, so that no task waits for the audit or fails with it. A record
 * goes out at once when the writer is idle, and in a batch when it is busy. Thread-safe.
 */
final class AuditWriter implements AutoCloseable {

    /** The latest state of a record, and whether the index has yet to learn of it. */
    private record Pending(AuditItem item, boolean isNew) {}

    private static final Logger log = LoggerFactory.getLogger(AuditWriter.class);
    private static final Duration BETWEEN_BATCHES = Duration.ofMillis(50);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final int MOST_PENDING = 20_000;

    private final AuditItemRepository repository;
    private final AuditIndex index;
    private final AuditTrimmer trimmer;
    private final Map<String, Pending> pending = new ConcurrentHashMap<>();
    private final Semaphore arrivals = new Semaphore(0);
    private final AtomicLong dropped = new AtomicLong();
    private final Thread thread = new Thread(this::writeUntilClosed, "cluster-audit");
    private volatile boolean closed;

    AuditWriter(AuditItemRepository repository, AuditIndex index, AuditTrimmer trimmer) {
        this.repository = repository;
        this.index = index;
        this.trimmer = trimmer;
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns false if the record was dropped. */
    boolean write(AuditItem item, boolean isNew) {
        if (pending.size() >= MOST_PENDING && !pending.containsKey(item.id())) {
            dropped.incrementAndGet();
            return false;
        }
        pending.merge(item.id(), new Pending(item, isNew), (earlier, later) -> new Pending(item, earlier.isNew()));
        arrivals.release();
        return true;
    }

    /** Returns once everything handed in so far is stored. What fails stays for the next try. */
    synchronized void flush() {
        List<Pending> batch = List.copyOf(pending.values());
        if (batch.isEmpty()) {
            return;
        }
        index.add(batch.stream().filter(Pending::isNew).map(Pending::item).toList());
        repository.putAll(batch.stream().map(Pending::item).collect(Collectors.toMap(AuditItem::id, item -> item)));
        batch.forEach(written -> pending.computeIfPresent(
                written.item().id(),
                (id, latest) -> latest.equals(written) ? null : new Pending(latest.item(), false)));
        trimmer.noteWritten(batch.stream()
                .map(Pending::item)
                .mapToInt(AuditProperties::weightOf)
                .sum());
    }

    @Override
    public void close() {
        closed = true;
        arrivals.release();
        try {
            thread.join(AFTER_FAILURE.toMillis());
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    private void writeUntilClosed() {
        boolean last = false;
        while (!last) {
            arrivals.acquireUninterruptibly();
            arrivals.drainPermits();
            last = closed;
            Duration pause = tryFlush() ? BETWEEN_BATCHES : AFTER_FAILURE;
            if (!closed) {
                java.util.concurrent.locks.LockSupport.parkNanos(pause.toNanos());
            }
        }
    }

    private boolean tryFlush() {
        try {
            flush();
            long lost = dropped.getAndSet(0);
            if (lost > 0) {
                log.warn("{} audit records were dropped, as they came faster than they could be stored", lost);
            }
            return true;
        } catch (RuntimeException failure) {
            log.warn("{} audit records cannot be stored yet: {}", pending.size(), failure.toString());
            arrivals.release();
            return false;
        }
    }
}
