package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.LeaderElectionJobFactory;
import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.JobExecutionException;
import org.quartz.ListenerManager;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SchedulerMetaData;
import org.quartz.Trigger;
import org.quartz.listeners.TriggerListenerSupport;
import org.quartz.spi.JobFactory;
import org.quartz.spi.TriggerFiredBundle;

/**
 * Stands between one in-memory scheduler and its jobs. Per-cluster triggers stay in its store, where they can be seen,
 * paused and removed, but their own fires are vetoed: the leader's claims decide when their jobs run. The gate puts its
 * listeners and its job factory back if the application displaces them.
 */
public final class QuartzGate {

    private static final Log log = LogFactory.getLog(QuartzGate.class);
    private static final String NAME = QuartzGate.class.getName();
    private static final long LOOK_MILLIS = 500;

    private final QuartzCore quartz;
    private final Scheduler scheduler;
    private final QuartzTriggers triggers;
    private final QuartzEvents events;
    private final QuartzCalendars calendars = new QuartzCalendars();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Loop.daemons("leader-quartz"));

    private QuartzGate(Scheduler scheduler, ElectionSchedules schedules, Gating gating) {
        this.quartz = QuartzCore.of(scheduler);
        this.scheduler = scheduler;
        this.triggers = new QuartzTriggers(
                quartz,
                schedules,
                gating,
                launch -> thread.execute(() -> {
                    repair();
                    launch.run();
                }));
        this.events = new QuartzEvents(triggers, thread::shutdown);
    }

    /** The scheduler's gate, which is set up now if it has none. Empty for a scheduler that is left alone. */
    public static Optional<QuartzGate> of(Scheduler scheduler, ElectionSchedules schedules, Gating gating)
            throws SchedulerException {
        SchedulerMetaData store = scheduler.getMetaData();
        String name = "Quartz scheduler " + store.getSchedulerName();
        if (store.isSchedulerRemote() || store.isJobStoreClustered()) {
            log.info(name + " is remote or clustered by its own store, and is left alone");
            return Optional.empty();
        }
        if (store.isJobStoreSupportsPersistence()) {
            if (schedules.tasks().addPerNode(name)) {
                log.warn(name + " has a JDBC store, and is left alone."
                        + " Set org.quartz.jobStore.isClustered=true if several nodes share that store.");
            }
            return Optional.empty();
        }
        synchronized (scheduler.getListenerManager()) {
            Optional<QuartzGate> present = find(scheduler);
            if (present.isPresent()) {
                return present;
            }
            if (store.getNumberOfJobsExecuted() > 0) {
                log.warn(name
                        + " has already run jobs on this node, past the election. Start it once it has become a bean.");
            }
            QuartzGate gate = new QuartzGate(scheduler, schedules, gating);
            gate.install();
            return Optional.of(gate);
        }
    }

    static Optional<QuartzGate> find(Scheduler scheduler) throws SchedulerException {
        return scheduler.getListenerManager().getTriggerListener(NAME) instanceof Veto veto
                ? Optional.of(veto.gate())
                : Optional.empty();
    }

    /** From now on, new triggers are per-node. Throws what Quartz has kept from the code that added a trigger. */
    public void endStartUp() {
        triggers.endStartUp();
        events.throwFailure();
    }

    public Job newJob(TriggerFiredBundle bundle, JobFactory jobs) throws SchedulerException {
        QuartzCalendars.unwrap(bundle);
        if (triggers.isTaken(bundle.getTrigger().getKey())) {
            attach();
            return new Vetoed();
        }
        Optional<QuartzLauncher.Cargo> cargo = QuartzLauncher.cargoOf(bundle.getTrigger());
        return cargo.isPresent() ? new ClaimedJob(quartz, jobs, cargo.get()) : jobs.newJob(bundle, scheduler);
    }

    private void install() throws SchedulerException {
        calendars.watch(quartz.store(), triggers::calendarChanged);
        attach();
        triggers.addStored();
        var unused = thread.scheduleWithFixedDelay(this::repair, LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    }

    private synchronized void attach() throws SchedulerException {
        ListenerManager listeners = scheduler.getListenerManager();
        if (!listeners.getSchedulerListeners().contains(events)) {
            listeners.addSchedulerListener(events);
        }
        if (listeners.getJobListener(ClaimedJob.OnVeto.NAME) == null) {
            listeners.addJobListener(new ClaimedJob.OnVeto());
        }
        if (listeners.getTriggerListener(NAME) == null) {
            listeners.addTriggerListener(new Veto());
        }
        JobFactory jobs = quartz.core().getJobFactory();
        if (!(jobs instanceof Factory || jobs instanceof LeaderElectionJobFactory)) {
            scheduler.setJobFactory(new Factory(jobs));
        }
    }

    private void repair() {
        try {
            attach();
        } catch (SchedulerException failure) {
            log.debug("Could not check the scheduler's listeners", failure);
        }
    }

    private final class Factory implements JobFactory {

        private final JobFactory jobs;

        Factory(JobFactory jobs) {
            this.jobs = jobs;
        }

        @Override
        public Job newJob(TriggerFiredBundle bundle, Scheduler same) throws SchedulerException {
            return QuartzGate.this.newJob(bundle, jobs);
        }
    }

    private static final class Vetoed implements Job {

        @Override
        public void execute(JobExecutionContext context) throws JobExecutionException {
            throw new JobExecutionException("The trigger listener of leader-scheduler has been removed");
        }
    }

    /** Decides by the trigger, so that it holds whichever factory has made the job. */
    private final class Veto extends TriggerListenerSupport {

        QuartzGate gate() {
            return QuartzGate.this;
        }

        @Override
        public String getName() {
            return NAME;
        }

        @Override
        public boolean vetoJobExecution(Trigger trigger, JobExecutionContext context) {
            Job job = context.getJobInstance();
            Optional<QuartzLauncher.Cargo> cargo = QuartzLauncher.cargoOf(trigger);
            if (cargo.isPresent() && !(job instanceof ClaimedJob)) {
                // The factory was replaced while the fire waited for a thread. It stays due.
                cargo.get().ticket().dismiss();
                return true;
            }
            try {
                return job instanceof Vetoed || !triggers.firesHere(trigger) || !calendars.confirms(context);
            } catch (InterruptedException interruption) {
                Thread.currentThread().interrupt();
                return true;
            }
        }
    }
}
