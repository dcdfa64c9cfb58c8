package io.clusterboost.steps.internal.crew;

import java.time.Duration;
import org.springframework.context.SmartLifecycle;

/** Lets running chunks commit, and their jobs save a final status, before the data sources close. */
public final class StepShutdown implements SmartLifecycle {

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    private final LocalCrews crews;
    private volatile boolean running;

    public StepShutdown(LocalCrews crews) {
        this.crews = crews;
    }

    @Override
    public void start() {
        crews.stay();
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        crews.leave();
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        try {
            while (!crews.isQuiet() && deadline - System.nanoTime() > 0) {
                Thread.sleep(10);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** After schedules have stopped and a cluster has marked its jobs for handing over; before the cluster stops. */
    @Override
    public int getPhase() {
        return Integer.MAX_VALUE - 4097;
    }
}
