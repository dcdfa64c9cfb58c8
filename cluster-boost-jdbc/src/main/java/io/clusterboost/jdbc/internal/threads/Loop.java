package io.clusterboost.jdbc.internal.threads;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** A daemon thread that repeats one round of work, through any failure. */
public final class Loop {

    private static final Log log = LogFactory.getLog(Loop.class);
    private static final Duration RETRY = Duration.ofMillis(400);
    private static final Duration REPEAT_WARNING = Duration.ofMinutes(1);
    private static final Duration LAST_ROUND = Duration.ofSeconds(5);

    private final String name;
    private final Duration retry;
    private final Supplier<Duration> round;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile @Nullable Thread thread;
    private volatile boolean closed;
    private boolean failing;
    private long warnedNanos;

    /** @param round does the work, and returns how long to rest unless woken */
    public Loop(String name, Supplier<Duration> round) {
        this(name, RETRY, round);
    }

    /** @param retry how long to rest after a round that failed */
    public Loop(String name, Duration retry, Supplier<Duration> round) {
        this.name = name;
        this.retry = retry;
        this.round = round;
    }

    public static CustomizableThreadFactory daemons(String name) {
        // A pool's thread would otherwise take the class loader of whichever thread happened to need it.
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        CustomizableThreadFactory threads = new CustomizableThreadFactory(name + "-") {
            private static final long serialVersionUID = 1L;

            @Override
            public Thread createThread(Runnable work) {
                Thread created = super.createThread(work);
                created.setContextClassLoader(loader);
                return created;
            }
        };
        threads.setDaemon(true);
        return threads;
    }

    public synchronized void start() {
        if (thread == null && !closed) {
            Thread started = daemons(name).newThread(this::repeat);
            thread = started;
            started.start();
        }
    }

    public void wake() {
        wakeUps.release();
    }

    /**
     * Waits for the round in progress rather than interrupt it: an interrupt can close an embedded database.
     *
     * @return false if that round has not ended yet
     */
    public boolean close() {
        closed = true;
        wake();
        Thread running = thread;
        try {
            if (running != null && !running.equals(Thread.currentThread())) {
                running.join(LAST_ROUND.toMillis());
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
        return running == null || !running.isAlive();
    }

    private void repeat() {
        try {
            while (!closed) {
                if (wakeUps.tryAcquire(attempt().toNanos(), TimeUnit.NANOSECONDS)) {
                    wakeUps.drainPermits();
                }
            }
        } catch (InterruptedException interruption) {
            log.warn(name + " was interrupted and has stopped");
        }
    }

    private Duration attempt() {
        try {
            Duration rest = round.get();
            if (failing) {
                log.info(name + " works again");
            }
            failing = false;
            return rest;
        } catch (RuntimeException | Error failure) {
            if (!failing || System.nanoTime() - warnedNanos > REPEAT_WARNING.toNanos()) {
                log.warn(name + " failed and keeps trying: " + NestedExceptionUtils.getMostSpecificCause(failure));
                warnedNanos = System.nanoTime();
            }
            log.debug(name + " failed", failure);
            failing = true;
            return retry;
        }
    }
}
