package io.clusterboost.scheduler.internal.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.SchedulingAwareRunnable;

/** What a gate runs in the place of a task. It goes to the scheduler that the task has named. */
record GatedRunnable(Runnable original, Runnable body) implements SchedulingAwareRunnable {

    @Override
    public void run() {
        body.run();
    }

    @Override
    public boolean isLongLived() {
        return original instanceof SchedulingAwareRunnable aware && aware.isLongLived();
    }

    @Override
    public @Nullable String getQualifier() {
        return original instanceof SchedulingAwareRunnable aware ? aware.getQualifier() : null;
    }

    @Override
    public String toString() {
        return original.toString();
    }
}
