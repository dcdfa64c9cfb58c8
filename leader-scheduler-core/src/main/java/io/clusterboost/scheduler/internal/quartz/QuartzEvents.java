package io.clusterboost.scheduler.internal.quartz;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.quartz.JobKey;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.TriggerKey;
import org.quartz.listeners.SchedulerListenerSupport;

/** Tells {@link QuartzTriggers} what the application does to its scheduler. */
final class QuartzEvents extends SchedulerListenerSupport {

    private static final Log log = LogFactory.getLog(QuartzEvents.class);

    @FunctionalInterface
    private interface Change {
        void apply() throws SchedulerException;
    }

    private final QuartzTriggers triggers;
    private final Runnable onShutdown;
    private volatile @Nullable Exception failure;

    QuartzEvents(QuartzTriggers triggers, Runnable onShutdown) {
        this.triggers = triggers;
        this.onShutdown = onShutdown;
    }

    /** Quartz only logs what a listener throws. */
    void throwFailure() {
        Exception kept = failure;
        failure = null;
        if (kept != null) {
            throw new IllegalStateException(kept.getMessage(), kept);
        }
    }

    @Override
    public void jobScheduled(Trigger added) {
        follow(() -> triggers.add(added));
    }

    @Override
    public void jobUnscheduled(@Nullable TriggerKey key) {
        if (key != null) {
            triggers.remove(key);
        }
    }

    @Override
    public void triggerFinalized(Trigger trigger) {
        triggers.ranOut(trigger);
    }

    /** A trigger that has run out on this node is no longer there to be unscheduled with its job. */
    @Override
    public void jobDeleted(JobKey job) {
        triggers.removeAll(job::equals);
    }

    @Override
    public void schedulingDataCleared() {
        triggers.removeAll(job -> true);
    }

    @Override
    public void triggerPaused(TriggerKey trigger) {
        follow(triggers::readPauses);
    }

    @Override
    public void triggersPaused(@Nullable String group) {
        follow(triggers::readPauses);
    }

    @Override
    public void jobPaused(JobKey job) {
        follow(triggers::readPauses);
    }

    @Override
    public void jobsPaused(@Nullable String group) {
        follow(triggers::readPauses);
    }

    @Override
    public void triggerResumed(TriggerKey trigger) {
        follow(triggers::readPauses);
    }

    @Override
    public void triggersResumed(@Nullable String group) {
        follow(triggers::readPauses);
    }

    @Override
    public void jobResumed(JobKey job) {
        follow(triggers::readPauses);
    }

    @Override
    public void jobsResumed(@Nullable String group) {
        follow(triggers::readPauses);
    }

    @Override
    public void schedulerStarting() {
        follow(triggers::schedulerStarting);
    }

    @Override
    public void schedulerShutdown() {
        onShutdown.run();
    }

    private void follow(Change change) {
        try {
            change.apply();
        } catch (SchedulerException | RuntimeException refusal) {
            log.error("A change to a Quartz trigger could not be followed, so that trigger does not fire", refusal);
            failure = refusal;
        }
    }
}
