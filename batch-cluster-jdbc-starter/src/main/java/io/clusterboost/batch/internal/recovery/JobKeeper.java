package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Intent;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.work.StockHost;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry;
import io.clusterboost.jobs.internal.stop.ShutdownStage;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.infrastructure.item.database.Order;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;

/** Runs the {@link JobWatch} for as long as the node lives, and hands this node's jobs over when it shuts down. */
final class JobKeeper extends ShutdownStage implements ApplicationListener<ContextClosedEvent> {

    private static final Duration BUSY_PAUSE = Duration.ofMillis(100);
    private static final Duration IDLE_PAUSE = Duration.ofSeconds(1);

    private final JobWatch watch;
    private final Ownership ownership;
    private final StockHost stockPartitions;
    private final HistoryPurge purge;
    private final NodeRegistry registry;
    private final ApplicationContext context;
    private volatile @Nullable Thread watcher;
    private volatile boolean leaving;

    JobKeeper(
            JobWatch watch,
            StockHost stockPartitions,
            HistoryPurge purge,
            NodeRegistry registry,
            ApplicationContext context) {
        super(Order.HAND_OVER_JOBS);
        this.watch = watch;
        this.ownership = watch.ownership();
        this.stockPartitions = stockPartitions;
        this.purge = purge;
        this.registry = registry;
        this.context = context;
    }

    @Override
    protected void stay() {
        leaving = false;
        ownership.setClosed(false);
        stockPartitions.stay();
        Thread thread = new Thread(this::keepWatch, "batch-recovery");
        thread.setDaemon(true);
        watcher = thread;
        thread.start();
    }

    private void keepWatch() {
        AtomicInteger jobs = new AtomicInteger();
        try {
            while (Thread.currentThread().equals(watcher)) {
                JobWatch.isolated("the running jobs", () -> jobs.set(watch.look(leaving)));
                JobWatch.isolated("the job history", purge::continueIfDue);
                if (jobs.get() > 0) {
                    // A death now holds up a job.
                    registry.hurry();
                }
                registry.awaitDeath(Duration.ofMillis(pauseMillis(jobs.get())));
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** A look reads a row for each job, so among many it comes less often. */
    private static long pauseMillis(int jobs) {
        return jobs == 0 ? IDLE_PAUSE.toMillis() : Math.min(IDLE_PAUSE.toMillis(), BUSY_PAUSE.toMillis() + jobs);
    }

    /** Earlier than {@link #stop}, which comes after the web server has waited for requests that may be running jobs. */
    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        if (event.getApplicationContext().equals(context)) {
            handOver();
        }
    }

    @Override
    protected void leave() {
        ownership.setClosed(true);
        await(() -> {
            handOver();
            return ownership.claims().stream().noneMatch(Claim::hasThread) && stockPartitions.isQuiet();
        });
        Thread thread = watcher;
        watcher = null;
        if (thread != null) {
            thread.interrupt();
        }
    }

    private void handOver() {
        leaving = true;
        stockPartitions.leave();
        for (Claim claim : ownership.claims()) {
            JobExecution execution = claim.running();
            if (execution != null && execution.isRunning()) {
                claim.intend(Intent.PASS);
                JobWatch.isolated(claim.jobName(), () -> watch.stops().signalResumable(execution));
            }
        }
    }
}
