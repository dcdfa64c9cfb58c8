package io.clusterboost.audit.internal.records;

import io.clusterboost.audit.AuditItem;
import io.clusterboost.audit.AuditItemRepository;
import io.clusterboost.audit.AuditStatus;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes this node's records behind the tasks' backs, so that no task waits for the audit or fails with it. A record
 * goes out at once when the writer is idle, and in a batch when it is busy. Thread-safe.
 */
public final class AuditWriter implements AutoCloseable {

    /** The latest state of a record, and whether the index has yet to learn of it. */
    private record Pending(AuditItem item, boolean isNew) {}

    private static final Logger log = LoggerFactory.getLogger(AuditWriter.class);
    /** A write costs about as much for one record as for a hundred, so a busy node lets more of them gather. */
    private static final Duration PAUSE_PER_RECORD = Duration.ofMillis(2);

    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final int MOST_PENDING = 20_000;

    private final AuditItemRepository repository;
    private final AuditIndex index;
    private final IntConsumer onWritten;
    private final Map<String, Pending> pending = new ConcurrentHashMap<>();
    private final Queue<List<AuditItem>> unanswered = new ConcurrentLinkedQueue<>();
    private final Semaphore arrivals = new Semaphore(0);
    private final AtomicLong dropped = new AtomicLong();
    private final Thread thread = new Thread(this::writeUntilClosed, "cluster-audit");
    private volatile boolean closed;

    public AuditWriter(AuditItemRepository repository, AuditIndex index, IntConsumer onWritten) {
        this.repository = repository;
        this.index = index;
        this.onWritten = onWritten;
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns false if the record was dropped, which the end of one that was accepted never is. */
    boolean write(AuditItem item, boolean isNew) {
        if (isNew && pending.size() >= MOST_PENDING) {
            dropped.incrementAndGet();
            return false;
        }
        pending.merge(item.id(), new Pending(item, isNew), (earlier, later) -> new Pending(item, earlier.isNew()));
        arrivals.release();
        return true;
    }

    /** Takes the steps of a call whose node left, to mark the first of them that is not known to have ended. */
    void writeUnanswered(List<AuditItem> steps) {
        if (unanswered.size() >= MOST_PENDING) {
            dropped.incrementAndGet();
            return;
        }
        unanswered.add(steps);
        arrivals.release();
    }

    /** Returns their number once all records handed in so far are stored. What fails stays for the next try. */
    public synchronized int flush() {
        List<Pending> batch = List.copyOf(pending.values());
        if (!batch.isEmpty()) {
            store(batch);
        }
        for (List<AuditItem> steps = unanswered.peek(); steps != null; steps = unanswered.peek()) {
            markFirstUnended(steps);
            unanswered.remove();
        }
        return batch.size();
    }

    private void store(List<Pending> batch) {
        index.add(batch.stream().filter(Pending::isNew).map(Pending::item).toList());
        repository.putAll(batch.stream().map(Pending::item).collect(Collectors.toMap(AuditItem::id, item -> item)));
        batch.forEach(written -> pending.computeIfPresent(
                written.item().id(),
                (id, latest) -> latest.equals(written) ? null : new Pending(latest.item(), false)));
        onWritten.accept(
                batch.stream().map(Pending::item).mapToInt(AuditItems::weight).sum());
    }

    /** If the node is only cut off, its own record replaces the mark when it comes. */
    private void markFirstUnended(List<AuditItem> steps) {
        long earliest = Long.MIN_VALUE;
        for (AuditItem step : steps) {
            AuditItem note = AuditItems.notBefore(step, earliest);
            AuditItem known = Objects.requireNonNull(
                    repository.update(step.id(), stored -> stored == null ? note : AuditItems.abandoned(stored)));
            if (known.taskInfo().status() != AuditStatus.SUCCEEDED) {
                index.add(List.of(known));
                onWritten.accept(1);
                return;
            }
            earliest = known.order() + 1;
        }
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
            Duration pause = tryFlush();
            if (!closed) {
                LockSupport.parkNanos(pause.toNanos());
            }
        }
    }

    /** Returns how long to wait before the next batch. */
    private Duration tryFlush() {
        try {
            int written = flush();
            long lost = dropped.getAndSet(0);
            if (lost > 0) {
                log.warn("{} audit records were dropped, as they came faster than they could be stored", lost);
            }
            return Collections.min(List.of(PAUSE_PER_RECORD.multipliedBy(written), LONGEST_PAUSE));
        } catch (RuntimeException failure) {
            log.warn("{} audit records cannot be stored yet: {}", pending.size(), failure.toString());
            arrivals.release();
            return AFTER_FAILURE;
        }
    }
}
