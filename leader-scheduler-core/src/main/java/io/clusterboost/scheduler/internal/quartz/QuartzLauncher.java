package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.scheduler.internal.fires.Launcher;
import io.clusterboost.scheduler.internal.fires.Ticket;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executor;
import org.quartz.JobDataMap;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.spi.OperableTrigger;

/**
 * Runs a claimed fire through Quartz, as a trigger that fires once, so that its threads, locks and listeners apply. The
 * dispatcher never waits for Quartz's store, whose lock is held while it asks a calendar.
 */
final class QuartzLauncher implements Launcher {

    private static final String GROUP = "cluster-boost";
    private static final String CARGO = QuartzLauncher.class.getName();

    /** What the one-off trigger carries to the job factory. */
    record Cargo(Ticket ticket, OperableTrigger original) {}

    private final Scheduler scheduler;
    private final OperableTrigger trigger;
    private final Executor thread;
    private volatile boolean paused;

    QuartzLauncher(Scheduler scheduler, OperableTrigger trigger, Executor thread) {
        this.scheduler = scheduler;
        this.trigger = trigger;
        this.thread = thread;
    }

    static Optional<Cargo> cargoOf(Trigger carrier) {
        return carrier.getJobDataMap().get(CARGO) instanceof Cargo cargo ? Optional.of(cargo) : Optional.empty();
    }

    @Override
    public void launch(Ticket ticket) {
        thread.execute(() -> {
            JobDataMap data = new JobDataMap(trigger.getJobDataMap());
            data.put(CARGO, new Cargo(ticket, trigger));
            try {
                scheduler.scheduleJob(TriggerBuilder.newTrigger()
                        .withIdentity(trigger.getKey() + "#" + UUID.randomUUID(), GROUP)
                        .forJob(trigger.getJobKey())
                        .withPriority(trigger.getPriority())
                        .usingJobData(data)
                        .withSchedule(
                                SimpleScheduleBuilder.simpleSchedule().withMisfireHandlingInstructionIgnoreMisfires())
                        .build());
            } catch (SchedulerException | RuntimeException refusal) {
                ticket.refused(refusal);
            }
        });
    }

    @Override
    public boolean isReady() {
        try {
            return !paused && !scheduler.isShutdown() && !scheduler.isInStandbyMode();
        } catch (SchedulerException shutDownMeanwhile) {
            return false;
        }
    }

    /** True if the trigger has been resumed since the last call. */
    synchronized boolean readPause() throws SchedulerException {
        boolean before = paused;
        paused = scheduler.getTriggerState(trigger.getKey()) == Trigger.TriggerState.PAUSED;
        return before && !paused;
    }
}
