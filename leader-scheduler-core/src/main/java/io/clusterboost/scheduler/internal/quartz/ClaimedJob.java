package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.Fire;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.fires.Claim;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import java.util.Date;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.quartz.InterruptableJob;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.Trigger;
import org.quartz.UnableToInterruptJobException;
import org.quartz.listeners.JobListenerSupport;
import org.quartz.spi.JobFactory;
import org.quartz.spi.OperableTrigger;
import org.quartz.spi.TriggerFiredBundle;

/** Runs the application's job for a claimed fire, and shows it its own trigger and the instant that was due. */
@SuppressWarnings("JavaUtilDate") // Quartz's own type.
final class ClaimedJob implements InterruptableJob {

    private static final Log log = LogFactory.getLog(ClaimedJob.class);

    private final QuartzCore quartz;
    private final JobFactory jobs;
    private final QuartzLauncher.Cargo cargo;
    private volatile @Nullable Job job;

    ClaimedJob(QuartzCore quartz, JobFactory jobs, QuartzLauncher.Cargo cargo) {
        this.quartz = quartz;
        this.jobs = jobs;
        this.cargo = cargo;
    }

    @Override
    public void execute(JobExecutionContext carrier) throws JobExecutionException {
        Thread worker = Thread.currentThread();
        try {
            cargo.ticket().redeem(fire -> run(carrier, fire), () -> interrupt(worker));
        } catch (JobExecutionException failure) {
            throw failure;
        } catch (SchedulerException failure) {
            throw new JobExecutionException(failure);
        }
    }

    @Override
    public void interrupt() throws UnableToInterruptJobException {
        Job running = job;
        if (running instanceof InterruptableJob interruptable) {
            interruptable.interrupt();
        } else if (running != null) {
            throw new UnableToInterruptJobException(
                    running.getClass().getName() + " does not implement InterruptableJob");
        }
    }

    /** The job's own method may wait for the job to stop, so it gets a thread of its own. */
    private void interrupt(Thread worker) {
        if (job instanceof InterruptableJob interruptable) {
            Runnable request = () -> {
                try {
                    interruptable.interrupt();
                } catch (UnableToInterruptJobException unable) {
                    log.warn("The job of " + cargo.original().getKey() + " could not be interrupted", unable);
                }
            };
            Loop.daemons("leader-interrupt").newThread(request).start();
        } else {
            worker.interrupt();
        }
    }

    private Outcome run(JobExecutionContext carrier, Fire fire) throws SchedulerException {
        TriggerFiredBundle bundle = bundle(carrier, Date.from(fire.scheduledAt()));
        Job created = jobs.newJob(bundle, carrier.getScheduler());
        job = created;
        ClaimedContext context = new ClaimedContext(carrier, bundle, created);
        if (context.isVetoed()) {
            return Outcome.VETOED;
        }
        quartz.showAsExecuting(context);
        quartz.standIn(cargo.original(), bundle.getNextFireTime() == null);
        try {
            while (!executed(created, context)) {
                context.incrementRefireCount();
            }
            return Outcome.SUCCEEDED;
        } finally {
            carrier.setResult(context.getResult());
            quartz.removeStandIn(cargo.original().getKey());
        }
    }

    /** A job that asks to be fired again at once does so within its claim. */
    private static boolean executed(Job job, JobExecutionContext context) throws SchedulerException {
        try {
            job.execute(context);
            return true;
        } catch (JobExecutionException failure) {
            if (failure.refireImmediately()) {
                log.info("Job " + context.getJobDetail().getKey() + " failed and asked to be fired again", failure);
                return false;
            }
            Scheduler scheduler = context.getScheduler();
            if (failure.unscheduleAllTriggers()) {
                for (Trigger each :
                        scheduler.getTriggersOfJob(context.getJobDetail().getKey())) {
                    scheduler.unscheduleJob(each.getKey());
                }
            } else if (failure.unscheduleFiringTrigger()) {
                scheduler.unscheduleJob(context.getTrigger().getKey());
            }
            throw failure;
        }
    }

    private TriggerFiredBundle bundle(JobExecutionContext carrier, Date scheduled) throws SchedulerException {
        OperableTrigger trigger = (OperableTrigger) cargo.original().clone();
        trigger.setFireInstanceId(carrier.getFireInstanceId());
        Claim claim = cargo.ticket().heldClaim();
        TaskRecord before = claim.before().record();
        long next = claim.next();
        trigger.setPreviousFireTime(scheduled);
        trigger.setNextFireTime(next == Timetable.NEVER ? null : new Date(next));
        String calendar = trigger.getCalendarName();
        return new TriggerFiredBundle(
                carrier.getJobDetail(),
                trigger,
                calendar == null ? null : carrier.getScheduler().getCalendar(calendar),
                false,
                carrier.getFireTime(),
                scheduled,
                before.last() == 0 ? null : new Date(before.last()),
                trigger.getNextFireTime());
    }

    /** A vetoed fire is over. Left alone, it would wait for a thread and then be offered again. */
    static final class OnVeto extends JobListenerSupport {

        static final String NAME = ClaimedJob.class.getName();

        @Override
        public String getName() {
            return NAME;
        }

        @Override
        public void jobExecutionVetoed(JobExecutionContext context) {
            if (context.getJobInstance() instanceof ClaimedJob vetoed) {
                vetoed.cargo.ticket().redeem(fire -> Outcome.VETOED, () -> {});
            }
        }
    }
}
