package io.clusterboost.scheduler;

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
import org.quartz.impl.JobExecutionContextImpl;
import org.quartz.spi.JobFactory;
import org.quartz.spi.OperableTrigger;
import org.quartz.spi.TriggerFiredBundle;

/** Runs the application's job for a claimed fire, and shows it its own trigger and the instant that was due. */
@SuppressWarnings("JavaUtilDate") // Quartz's own type.
final class ClaimedJob implements InterruptableJob {

    private static final Log log = LogFactory.getLog(ClaimedJob.class);

    private final JobFactory jobs;
    private final QuartzLauncher.Cargo cargo;
    private volatile @Nullable Job job;

    ClaimedJob(JobFactory jobs, QuartzLauncher.Cargo cargo) {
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

    private void interrupt(Thread worker) {
        try {
            interrupt();
        } catch (UnableToInterruptJobException unable) {
            log.debug("Interrupting the job's thread instead", unable);
            worker.interrupt();
        }
    }

    private void run(JobExecutionContext carrier, Fire fire) throws SchedulerException {
        Scheduler scheduler = carrier.getScheduler();
        TriggerFiredBundle bundle = bundle(carrier, Date.from(fire.scheduledAt()));
        Job created = jobs.newJob(bundle, scheduler);
        job = created;
        JobExecutionContextImpl context = new JobExecutionContextImpl(scheduler, bundle, created);
        try {
            while (!executed(created, context)) {
                context.incrementRefireCount();
            }
        } finally {
            carrier.setResult(context.getResult());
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
        long next = claim.task().spec.timetable().after(before, scheduled.getTime());
        String calendar = trigger.getCalendarName();
        return new TriggerFiredBundle(
                carrier.getJobDetail(),
                trigger,
                calendar == null ? null : carrier.getScheduler().getCalendar(calendar),
                false,
                carrier.getFireTime(),
                scheduled,
                before.last() == 0 ? null : new Date(before.last()),
                next == Timetable.NEVER ? null : new Date(next));
    }
}
