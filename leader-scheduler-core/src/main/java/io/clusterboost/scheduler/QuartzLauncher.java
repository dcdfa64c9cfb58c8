package io.clusterboost.scheduler;

import java.util.Optional;
import java.util.UUID;
import org.quartz.JobDataMap;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.spi.OperableTrigger;

/** Runs a claimed fire through Quartz, as a trigger that fires once, so that its threads, locks and listeners apply. */
record QuartzLauncher(Scheduler scheduler, OperableTrigger trigger) implements Launcher {

    private static final String GROUP = "cluster-boost";
    private static final String CARGO = QuartzLauncher.class.getName();

    /** What the one-off trigger carries to the job factory. */
    record Cargo(Ticket ticket, OperableTrigger original) {}

    static Optional<Cargo> cargoOf(Trigger carrier) {
        return carrier.getJobDataMap().get(CARGO) instanceof Cargo cargo ? Optional.of(cargo) : Optional.empty();
    }

    @Override
    public void launch(Ticket ticket) {
        JobDataMap data = new JobDataMap(trigger.getJobDataMap());
        data.put(CARGO, new Cargo(ticket, trigger));
        try {
            scheduler.scheduleJob(TriggerBuilder.newTrigger()
                    .withIdentity(trigger.getKey() + "#" + UUID.randomUUID(), GROUP)
                    .forJob(trigger.getJobKey())
                    .withPriority(trigger.getPriority())
                    .usingJobData(data)
                    .withSchedule(SimpleScheduleBuilder.simpleSchedule().withMisfireHandlingInstructionIgnoreMisfires())
                    .build());
        } catch (SchedulerException refusal) {
            throw new IllegalStateException(refusal.getMessage(), refusal);
        }
    }

    @Override
    public boolean isReady() {
        try {
            return !scheduler.isShutdown()
                    && !scheduler.isInStandbyMode()
                    && scheduler.getTriggerState(trigger.getKey()) != Trigger.TriggerState.PAUSED;
        } catch (SchedulerException shutDownMeanwhile) {
            return false;
        }
    }
}
