package io.clusterboost.scheduler.internal.boot;

import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

/** Holds a shutdown until this node's per-cluster runs have ended, since their schedulers would interrupt them. */
public final class ShutdownWait implements SmartLifecycle {

    private static final Log log = LogFactory.getLog(ShutdownWait.class);
    private static final Duration QUIETLY = Duration.ofSeconds(1);

    private final ElectionSchedules schedules;
    private final Duration longest;
    private volatile boolean running;

    public ShutdownWait(ElectionSchedules schedules, Duration longest) {
        this.schedules = schedules;
        this.longest = longest;
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        long began = System.nanoTime();
        boolean announced = false;
        for (List<String> tasks = awaited(); !tasks.isEmpty(); tasks = awaited()) {
            Duration waited = Duration.ofNanos(System.nanoTime() - began);
            if (waited.compareTo(longest) >= 0) {
                log.warn("Shutting down though these still run: " + tasks);
                return;
            }
            if (!announced && waited.compareTo(QUIETLY) > 0) {
                log.info("The shutdown waits up to " + longest + " (leader.shutdown-wait) for " + tasks);
                announced = true;
            }
            try {
                Thread.sleep(20);
            } catch (InterruptedException interruption) {
                Thread.currentThread().interrupt();
                return;
            }
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public boolean isPauseable() {
        return false;
    }

    /** After the leadership and clustered jobs have been handed over, and before the schedulers stop. */
    @Override
    public int getPhase() {
        return ExecutorConfigurationSupport.DEFAULT_PHASE + 1;
    }

    private List<String> awaited() {
        return schedules.runs().stream()
                .filter(run -> !isShuttingDown(run.thread()))
                .map(run -> run.claim().task().name)
                .toList();
    }

    /** A task that itself closes the context or ends the JVM is waiting for us. */
    private static boolean isShuttingDown(Thread thread) {
        return thread.equals(Thread.currentThread())
                || Stream.of(thread.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                                && frame.getMethodName().equals("exit"));
    }
}
