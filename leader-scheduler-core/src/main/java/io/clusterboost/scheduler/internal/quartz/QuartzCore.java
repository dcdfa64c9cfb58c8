package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.scheduler.internal.support.PrivateFields;
import java.time.Duration;
import java.util.Date;
import java.util.Map;
import org.quartz.JobExecutionContext;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.TriggerKey;
import org.quartz.core.QuartzScheduler;
import org.quartz.core.QuartzSchedulerResources;
import org.quartz.simpl.RAMJobStore;
import org.quartz.spi.JobStore;
import org.quartz.spi.OperableTrigger;

/** What the gate needs of a local, in-memory scheduler beyond its interface. All of it is looked up at start-up. */
@SuppressWarnings("JavaUtilDate") // Quartz's own type.
record QuartzCore(
        Scheduler scheduler, QuartzScheduler core, JobStore store, Map<String, JobExecutionContext> executing) {

    /** The next fire of a trigger that is in the store only to be found. */
    private static final long NEVER = Long.MAX_VALUE;

    @SuppressWarnings("unchecked")
    static QuartzCore of(Scheduler scheduler) {
        QuartzScheduler core = PrivateFields.read(scheduler, "sched", QuartzScheduler.class);
        return new QuartzCore(
                scheduler,
                core,
                PrivateFields.read(core, "resources", QuartzSchedulerResources.class)
                        .getJobStore(),
                PrivateFields.read(PrivateFields.read(core, "jobMgr", Object.class), "executingJobs", Map.class));
    }

    /** How late a fire may be before it counts as missed. Quartz's sample settings stand in for an unknown store. */
    Duration misfireThreshold() {
        return store instanceof RAMJobStore memory
                ? Duration.ofMillis(memory.getMisfireThreshold())
                : Duration.ofMinutes(1);
    }

    /** Has {@code getCurrentlyExecutingJobs} show this context in the place of its carrier's. */
    void showAsExecuting(JobExecutionContext context) {
        synchronized (executing) {
            executing.replace(context.getFireInstanceId(), context);
        }
    }

    /**
     * A job finds its trigger in the store while it runs, and may reschedule it. This node's own copy, though, goes as
     * soon as its last fire is vetoed. So a copy that never fires stands in for it.
     */
    void standIn(OperableTrigger trigger, boolean lastFire) throws SchedulerException {
        OperableTrigger stored = store.retrieveTrigger(trigger.getKey());
        if (stored == null
                || stored.getNextFireTime() == null
                || (lastFire
                        && stored.getStartTime().getTime()
                                == trigger.getStartTime().getTime())) {
            OperableTrigger copy = (OperableTrigger) trigger.clone();
            copy.setNextFireTime(new Date(NEVER));
            store.storeTrigger(copy, true);
        }
    }

    void removeStandIn(TriggerKey key) throws SchedulerException {
        OperableTrigger stored = store.retrieveTrigger(key);
        if (stored != null
                && stored.getNextFireTime() != null
                && stored.getNextFireTime().getTime() == NEVER) {
            store.removeTrigger(key);
        }
    }
}
