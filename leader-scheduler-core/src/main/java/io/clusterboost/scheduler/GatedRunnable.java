package io.clusterboost.scheduler;

import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.SchedulingAwareRunnable;

/** A task that has been through a gate, so that a second gate on its way lets it pass. */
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
