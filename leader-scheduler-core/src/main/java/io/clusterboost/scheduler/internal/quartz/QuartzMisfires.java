package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.quartz.CronTrigger;
import org.quartz.JobDetail;
import org.quartz.SimpleTrigger;
import org.quartz.spi.OperableTrigger;

/** What a job and its trigger say, in Quartz's own terms, about fires that are missed or cut short. */
final class QuartzMisfires {

    /** How long the cluster may be without a leader before a trigger that is told to skip does so. */
    private static final Duration FAILOVER = Duration.ofMinutes(1);

    private QuartzMisfires() {}

    /** Whether the trigger's misfire instruction passes over what was missed. */
    private static boolean skips(OperableTrigger trigger) {
        int instruction = trigger.getMisfireInstruction();
        if (trigger instanceof SimpleTrigger simple) {
            return instruction == SimpleTrigger.MISFIRE_INSTRUCTION_RESCHEDULE_NEXT_WITH_EXISTING_COUNT
                    || instruction == SimpleTrigger.MISFIRE_INSTRUCTION_RESCHEDULE_NEXT_WITH_REMAINING_COUNT
                    || (isSmart(trigger) && simple.getRepeatCount() == SimpleTrigger.REPEAT_INDEFINITELY);
        }
        // The other three kinds have the same number for it.
        return instruction == CronTrigger.MISFIRE_INSTRUCTION_DO_NOTHING;
    }

    /** @param ownCatchUp whether the job has a catch-up time of its own, which outweighs a trigger's default instruction */
    static TaskOptions adapt(
            TaskOptions options, boolean ownCatchUp, JobDetail job, OperableTrigger trigger, Duration threshold) {
        boolean skips = skips(trigger) && !(ownCatchUp && isSmart(trigger));
        Duration grace = Collections.max(List.of(threshold, FAILOVER));
        return new TaskOptions(
                options.name(),
                skips && !isSmart(trigger) ? Collections.min(List.of(options.catchUp(), grace)) : options.catchUp(),
                options.repeatAfterCrash() || job.requestsRecovery(),
                options.interruptOnLoss(),
                skips ? threshold : null);
    }

    private static boolean isSmart(OperableTrigger trigger) {
        return trigger.getMisfireInstruction() == OperableTrigger.MISFIRE_INSTRUCTION_SMART_POLICY;
    }
}
