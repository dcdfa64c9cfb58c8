package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.impl.SchedulerRepository;
import org.quartz.impl.StdScheduler;

/**
 * The schedulers that Quartz's own factories have made, and that have no gate. Those that appear while a context starts
 * are taken for its own. Any other may be anyone's in this JVM, and is only listed. Thread-safe.
 */
final class StrayQuartz {

    private static final Log log = LogFactory.getLog(StrayQuartz.class);

    private final Set<Scheduler> earlier = new HashSet<>(all());
    private final Set<Scheduler> held = new HashSet<>();

    /** Stops the new ones from firing. A gate needs the election, which may need beans that are still being made. */
    synchronized void hold() throws SchedulerException {
        for (Scheduler scheduler : appeared()) {
            if (!scheduler.isInStandbyMode() && !scheduler.getMetaData().isJobStoreSupportsPersistence()) {
                scheduler.standby();
                held.add(scheduler);
            }
        }
    }

    /** Those that have appeared since this was made. */
    synchronized List<Scheduler> appeared() throws SchedulerException {
        List<Scheduler> found = new ArrayList<>();
        for (Scheduler scheduler : all()) {
            if (!earlier.contains(scheduler) && isUngated(scheduler)) {
                found.add(scheduler);
            }
        }
        return found;
    }

    synchronized void release() throws SchedulerException {
        for (Scheduler scheduler : held) {
            if (!scheduler.isShutdown()) {
                scheduler.start();
            }
        }
        held.clear();
    }

    static void list(Scheduler scheduler, ElectionSchedules schedules) {
        try {
            String name = "Quartz scheduler " + scheduler.getSchedulerName();
            if (isUngated(scheduler)
                    && scheduler.isStarted()
                    && !scheduler.getMetaData().isJobStoreClustered()
                    && schedules.tasks().addPerNode(name)) {
                log.warn(name + " was not made while this context started, so its triggers fire on every node."
                        + " Make it a bean of this context to have them fire once.");
            }
        } catch (SchedulerException failure) {
            log.debug("Could not look at a Quartz scheduler", failure);
        }
    }

    static List<Scheduler> all() {
        SchedulerRepository repository = SchedulerRepository.getInstance();
        synchronized (repository) {
            return List.copyOf(repository.lookupAll());
        }
    }

    private static boolean isUngated(Scheduler scheduler) throws SchedulerException {
        return scheduler instanceof StdScheduler
                && !scheduler.isShutdown()
                && QuartzGate.find(scheduler).isEmpty();
    }
}
