package io.clusterboost.scheduler;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledFuture;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.quartz.Job;
import org.quartz.JobDetail;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SchedulerMetaData;
import org.quartz.Trigger;
import org.quartz.TriggerKey;
import org.quartz.impl.matchers.GroupMatcher;
import org.quartz.listeners.SchedulerListenerSupport;
import org.quartz.listeners.TriggerListenerSupport;
import org.quartz.spi.JobFactory;
import org.quartz.spi.OperableTrigger;
import org.quartz.spi.TriggerFiredBundle;

/**
 * Takes over the triggers of one in-memory scheduler. They stay in its store, where they can be seen, paused and
 * removed, but their own fires are vetoed: the leader's claims decide when their jobs run.
 */
final class QuartzGate extends SchedulerListenerSupport {

    private static final Log log = LogFactory.getLog(QuartzGate.class);

    /** What {@code Scheduler.triggerJob} names its triggers. */
    private static final String MANUAL_PREFIX = "MT_";

    private record Taken(JobKey job, ScheduledFuture<?> future) {}

    private final Scheduler scheduler;
    private final JobFactory jobs;
    private final ClusterSchedules schedules;
    private final Gating gating;
    private final Map<TriggerKey, Taken> taken = new ConcurrentHashMap<>();

    QuartzGate(Scheduler scheduler, JobFactory jobs, ClusterSchedules schedules, Gating gating) {
        this.scheduler = scheduler;
        this.jobs = jobs;
        this.schedules = schedules;
        this.gating = gating;
    }

    void takeOverTriggers() throws SchedulerException {
        SchedulerMetaData store = scheduler.getMetaData();
        if (store.isJobStoreClustered()) {
            log.info("Quartz scheduler " + store.getSchedulerName()
                    + " is clustered by its own store, and is left alone");
        } else if (store.isJobStoreSupportsPersistence()) {
            log.warn("Quartz scheduler " + store.getSchedulerName() + " has a JDBC store, and is left alone."
                    + " Set org.quartz.jobStore.isClustered=true if several nodes share that store.");
        } else {
            scheduler.getListenerManager().addTriggerListener(new Veto());
            scheduler.getListenerManager().addJobListener(new ClaimedJob.OnVeto());
            for (TriggerKey key : scheduler.getTriggerKeys(GroupMatcher.anyTriggerGroup())) {
                if (scheduler.getTrigger(key) instanceof OperableTrigger trigger
                        && !key.getName().startsWith(MANUAL_PREFIX)) {
                    takeOver(trigger);
                }
            }
            scheduler.getListenerManager().addSchedulerListener(this);
        }
    }

    Job newJob(TriggerFiredBundle bundle) throws SchedulerException {
        if (taken.containsKey(bundle.getTrigger().getKey())) {
            return new Vetoed();
        }
        Optional<QuartzLauncher.Cargo> cargo = QuartzLauncher.cargoOf(bundle.getTrigger());
        return cargo.isPresent() ? new ClaimedJob(jobs, cargo.get()) : jobs.newJob(bundle, scheduler);
    }

    @Override
    public void jobScheduled(Trigger added) {
        jobUnscheduled(added.getKey());
        try {
            JobDetail job = added.getFinalFireTime() == null ? scheduler.getJobDetail(added.getJobKey()) : null;
            if (job != null) {
                // By class, since an application may add any number of jobs.
                schedules.tasks().addPerNode(job.getJobClass().getName() + " (triggers added at run time)");
            }
        } catch (SchedulerException failure) {
            log.debug("Could not list the trigger " + added.getKey(), failure);
        }
    }

    @Override
    public void jobUnscheduled(@Nullable TriggerKey key) {
        Taken removed = key == null ? null : taken.remove(key);
        if (removed != null) {
            removed.future().cancel(false);
        }
    }

    /** A trigger that has run out on this node is no longer there to be unscheduled with its job. */
    @Override
    public void jobDeleted(JobKey job) {
        taken.forEach((trigger, task) -> {
            if (task.job().equals(job)) {
                jobUnscheduled(trigger);
            }
        });
    }

    @Override
    public void schedulingDataCleared() {
        taken.keySet().forEach(this::jobUnscheduled);
    }

    private void takeOver(OperableTrigger trigger) throws SchedulerException {
        JobDetail job = scheduler.getJobDetail(trigger.getJobKey());
        String name = QuartzNames.of(job, trigger);
        Optional<TaskOptions> chosen = gating.optionsFor(name, List.of(job.getJobClass()));
        if (chosen.isEmpty()) {
            schedules.tasks().addPerNode(name);
            return;
        }
        if (!job.isDurable()) {
            // A follower's copy of the trigger may run out before the leader's fire is caught up.
            scheduler.addJob(job.getJobBuilder().storeDurably().build(), true);
        }
        TaskOptions options = QuartzTimetable.adapt(chosen.get(), job, trigger);
        String calendar = trigger.getCalendarName();
        QuartzTimetable timetable = new QuartzTimetable(
                trigger,
                calendar == null ? null : scheduler.getCalendar(calendar),
                schedules.store().now(),
                options.catchUp().toMillis());
        String exclusion =
                job.isConcurrentExecutionDisallowed() ? scheduler.getSchedulerName() + " " + job.getKey() : null;
        TaskSpec spec = new TaskSpec(options.nameOr(name), timetable, options, exclusion);
        taken.put(
                trigger.getKey(), new Taken(job.getKey(), schedules.add(spec, new QuartzLauncher(scheduler, trigger))));
    }

    private static final class Vetoed implements Job {
        @Override
        public void execute(JobExecutionContext context) throws JobExecutionException {
            throw new JobExecutionException("The trigger listener of leader-scheduler has been removed");
        }
    }

    /** So that listeners do not take a fire that ran nothing for a success. */
    private static final class Veto extends TriggerListenerSupport {
        @Override
        public String getName() {
            return QuartzGate.class.getName();
        }

        @Override
        public boolean vetoJobExecution(Trigger trigger, JobExecutionContext context) {
            return context.getJobInstance() instanceof Vetoed;
        }
    }
}
