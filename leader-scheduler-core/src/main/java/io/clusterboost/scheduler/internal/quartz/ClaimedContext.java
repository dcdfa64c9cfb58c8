package io.clusterboost.scheduler.internal.quartz;

import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.ListenerManager;
import org.quartz.SchedulerException;
import org.quartz.TriggerListener;
import org.quartz.impl.JobExecutionContextImpl;
import org.quartz.spi.TriggerFiredBundle;

/** What a job sees of a claimed fire: its own trigger, and the values that listeners put on the carrier's context. */
@SuppressWarnings("serial") // It never leaves its node.
final class ClaimedContext extends JobExecutionContextImpl {

    private final JobExecutionContext carrier;

    ClaimedContext(JobExecutionContext carrier, TriggerFiredBundle bundle, Job job) {
        super(carrier.getScheduler(), bundle, job);
        this.carrier = carrier;
    }

    @Override
    public void put(Object key, Object value) {
        carrier.put(key, value);
    }

    @Override
    public Object get(Object key) {
        return carrier.get(key);
    }

    /** Asks the listeners that follow the job's own trigger, and that Quartz has not asked about the carrier. */
    boolean isVetoed() throws SchedulerException {
        ListenerManager listeners = getScheduler().getListenerManager();
        return listeners.getTriggerListeners().stream()
                .filter(listener -> follows(listeners, listener, this) && !follows(listeners, listener, carrier))
                .anyMatch(listener -> listener.vetoJobExecution(getTrigger(), this));
    }

    private static boolean follows(ListenerManager listeners, TriggerListener listener, JobExecutionContext fire) {
        var matchers = listeners.getTriggerListenerMatchers(listener.getName());
        return matchers == null
                || matchers.stream()
                        .anyMatch(matcher -> matcher.isMatch(fire.getTrigger().getKey()));
    }
}
