package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.jobs.JobEndedEvent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.springframework.context.ApplicationListener;
import org.springframework.context.PayloadApplicationEvent;
import org.springframework.context.SmartLifecycle;

/** Gives each routine a thread that looks at it, from when the application has started until it begins to shut down. */
final class RoutineKeeper implements SmartLifecycle, ApplicationListener<PayloadApplicationEvent<JobEndedEvent>> {

    /** For a short job to end, rather than be stopped and wait for a person. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final List<RoutineDriver> drivers;
    private final RunLauncher launcher;
    private final boolean launches;
    private volatile List<Loop> loops = List.of();

    RoutineKeeper(List<RoutineDriver> drivers, RunLauncher launcher, boolean launches) {
        this.drivers = drivers;
        this.launcher = launcher;
        this.launches = launches;
    }

    List<RoutineDriver> drivers() {
        return drivers;
    }

    void wake() {
        loops.forEach(Loop::wake);
    }

    @Override
    public void onApplicationEvent(PayloadApplicationEvent<JobEndedEvent> event) {
        wake();
    }

    @Override
    public boolean isAutoStartup() {
        return launches;
    }

    @Override
    public void start() {
        loops = drivers.stream()
                .map(driver -> new Loop("batch-routine-" + driver.plan().name(), driver::look))
                .toList();
        loops.forEach(Loop::start);
    }

    @Override
    public void stop() {
        loops.forEach(Loop::close);
        loops = List.of();
        long deadline = System.nanoTime() + GRACE.toNanos();
        while (deadline - System.nanoTime() > 0
                && drivers.stream()
                        .flatMap(driver -> driver.store().lastRead().open().stream())
                        .anyMatch(launcher::dependsOnThisProcess)) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    @Override
    public boolean isRunning() {
        return !loops.isEmpty();
    }
}
