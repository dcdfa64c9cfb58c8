package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.jobs.JobEndedEvent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.springframework.context.ApplicationListener;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.SmartLifecycle;

/** Keeps the threads of routines or of inboxes, from when the application has started until it begins to shut down. */
public abstract class Keeper implements SmartLifecycle, ApplicationListener<PayloadApplicationEvent<JobEndedEvent>> {

    /** For a short job to end, rather than be stopped. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final boolean launches;
    private volatile List<Loop> loops = List.of();
    private volatile CompletableFuture<Void> stopped = new CompletableFuture<>();

    /** Only a node that launches jobs is kept alive. */
    protected Keeper(boolean launches) {
        this.launches = launches;
    }

    protected abstract List<Loop> newLoops();

    /** Whether a shutdown would now stop a job, with no cluster to resume it. */
    protected abstract boolean isBusyHere();

    /** After the last look. */
    protected abstract void leave();

    public void wake() {
        loops.forEach(Loop::wake);
    }

    @Override
    public void onApplicationEvent(PayloadApplicationEvent<JobEndedEvent> event) {
        wake();
    }

    @Override
    public void start() {
        loops = newLoops();
        loops.forEach(Loop::start);
        if (launches) {
            // Without a web server the process would end with its main method.
            stopped = new CompletableFuture<>();
            Thread keepAlive = new Thread(stopped::join, "batch-keep-alive");
            keepAlive.setDaemon(false);
            keepAlive.start();
        }
    }

    @Override
    public void stop() {
        stopped.complete(null);
        loops.forEach(Loop::close);
        loops = List.of();
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (deadline - System.nanoTime() > 0 && isBusyHere()) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
        leave();
    }

    @Override
    public boolean isRunning() {
        return !loops.isEmpty();
    }
}
