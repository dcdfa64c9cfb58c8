package io.clusterboost.scheduler.internal.quartz;

import io.clusterboost.scheduler.internal.fires.ElectionSchedules;
import io.clusterboost.scheduler.internal.fires.Gating;
import io.clusterboost.scheduler.internal.fires.LocalTask;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import java.time.Duration;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.quartz.Calendar;
import org.quartz.JobDetail;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleTrigger;
import org.quartz.Trigger;
import org.quartz.TriggerKey;
import org.quartz.impl.matchers.GroupMatcher;
import org.quartz.spi.OperableTrigger;

/**
 * Sorts the triggers of one scheduler into per-cluster and per-node, as they come and go. Those that it gets while the
 * application starts are per-cluster, and so is any that later replaces one of them. Thread-safe.
 */
@SuppressWarnings("JavaUtilDate") // Quartz's own type.
final class QuartzTriggers {

    /** What {@code Scheduler.triggerJob} names its triggers. */
    private static final Pattern MANUAL = Pattern.compile("DEFAULT\\.MT_[0-9a-z]{6,13}");

    private static final Duration ANNOUNCEMENT_WAIT = Duration.ofSeconds(5);

    private record Taken(JobKey job, @Nullable String calendar, String name, LocalTask task, QuartzLauncher launcher) {}

    private record Removal(TriggerKey key, JobKey job) {}

    private final QuartzCore quartz;
    private final Scheduler scheduler;
    private final ElectionSchedules schedules;
    private final Gating gating;
    private final Executor launches;
    private final Map<TriggerKey, Taken> taken = new ConcurrentHashMap<>();

    /** With their starts, to tell a trigger from the one that it has replaced. */
    private final Map<TriggerKey, Date> perNode = new ConcurrentHashMap<>();

    private final Map<TriggerKey, String> formerNames = new HashMap<>();

    /** Quartz reports a rescheduling as a removal and then an addition, on one thread. */
    private final Map<Thread, Removal> lastRemovals = new WeakHashMap<>();

    private boolean starting = true;

    QuartzTriggers(QuartzCore quartz, ElectionSchedules schedules, Gating gating, Executor launches) {
        this.quartz = quartz;
        this.scheduler = quartz.scheduler();
        this.schedules = schedules;
        this.gating = gating;
        this.launches = launches;
    }

    synchronized void addStored() throws SchedulerException {
        for (TriggerKey key : scheduler.getTriggerKeys(GroupMatcher.anyTriggerGroup())) {
            if (!isKnown(key) && scheduler.getTrigger(key) instanceof OperableTrigger trigger) {
                add(trigger);
            }
        }
    }

    synchronized void endStartUp() {
        starting = false;
    }

    synchronized void add(Trigger trigger) throws SchedulerException {
        if (isOneOff(trigger)) {
            return;
        }
        remove(trigger.getKey());
        JobDetail job = scheduler.getJobDetail(trigger.getJobKey());
        String inherited = inheritedName(trigger);
        // The waiting threads go on when this method ends, even if it throws.
        notifyAll();
        if (job != null && (starting || inherited != null)) {
            if (inherited != null) {
                // Until the take-over has succeeded, so that a trigger which is refused does not fire per node.
                formerNames.put(trigger.getKey(), inherited);
            }
            takeOver((OperableTrigger) ((OperableTrigger) trigger).clone(), job, inherited);
            formerNames.remove(trigger.getKey());
        } else if (job != null) {
            // By class, since an application may add any number of jobs.
            keepPerNode(trigger, QuartzNames.codeOf(job) + " (triggers added at run time)");
        }
    }

    synchronized void remove(TriggerKey key) {
        perNode.remove(key);
        Taken removed = taken.remove(key);
        if (removed != null) {
            formerNames.put(key, removed.name());
            lastRemovals.put(Thread.currentThread(), new Removal(key, removed.job()));
            removed.task().future.cancel(false);
        }
    }

    /**
     * A per-cluster trigger stays, as the cluster may still owe its fire. This takes no lock, since Quartz may call it with
     * that of its store.
     */
    void ranOut(Trigger trigger) {
        perNode.remove(trigger.getKey(), trigger.getStartTime());
    }

    synchronized void removeAll(Predicate<JobKey> ofJob) {
        taken.forEach((key, each) -> {
            if (ofJob.test(each.job())) {
                remove(key);
            }
        });
    }

    boolean isTaken(TriggerKey key) {
        return taken.containsKey(key);
    }

    /** Whether the trigger's own fire may run. Quartz may fire a new trigger before it tells its listeners of it. */
    boolean firesHere(Trigger trigger) throws InterruptedException {
        return isOneOff(trigger) || awaitSorting(trigger);
    }

    void readPauses() throws SchedulerException {
        for (Taken each : taken.values()) {
            if (each.launcher().readPause()) {
                each.task().readySince = schedules.store().now();
            }
        }
    }

    void schedulerStarting() throws SchedulerException {
        if (scheduler.isInStandbyMode()) {
            taken.values()
                    .forEach(each -> each.task().readySince = schedules.store().now());
        }
    }

    /** Takes no lock, since it is called with that of Quartz's store. */
    void calendarChanged(String name) {
        for (Taken each : taken.values()) {
            if (name.equals(each.calendar())) {
                // The old calendar may never answer.
                each.task().timetableCall = null;
                each.task().edited.set(true);
            }
        }
    }

    private synchronized boolean awaitSorting(Trigger trigger) throws InterruptedException {
        TriggerKey key = trigger.getKey();
        long end = System.nanoTime() + ANNOUNCEMENT_WAIT.toNanos();
        while (!isKnown(key) && mayBePerCluster(trigger) && end - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
        }
        return perNode.containsKey(key) || (!isKnown(key) && !starting && !formerNames.containsKey(key));
    }

    private boolean mayBePerCluster(Trigger trigger) {
        return starting
                || formerNames.containsKey(trigger.getKey())
                || Stream.concat(
                                taken.values().stream().map(Taken::job),
                                lastRemovals.values().stream().map(Removal::job))
                        .anyMatch(trigger.getJobKey()::equals);
    }

    private boolean isKnown(TriggerKey key) {
        return taken.containsKey(key) || perNode.containsKey(key);
    }

    private static boolean isOneOff(Trigger trigger) {
        return (trigger instanceof SimpleTrigger simple
                        && simple.getRepeatCount() == 0
                        && MANUAL.matcher(trigger.getKey().toString()).matches())
                || QuartzLauncher.cargoOf(trigger).isPresent();
    }

    /** The name of the per-cluster trigger that this one replaces, under its key or just now under another. */
    private @Nullable String inheritedName(Trigger trigger) {
        Removal removal = lastRemovals.remove(Thread.currentThread());
        String name = formerNames.remove(trigger.getKey());
        if (name == null && removal != null && removal.job().equals(trigger.getJobKey())) {
            name = formerNames.remove(removal.key());
        }
        return starting ? null : name;
    }

    private void keepPerNode(Trigger trigger, String name) {
        perNode.put(trigger.getKey(), trigger.getStartTime());
        schedules.tasks().addPerNode(name);
    }

    private void takeOver(OperableTrigger trigger, JobDetail job, @Nullable String inherited)
            throws SchedulerException {
        String name = inherited != null ? inherited : QuartzNames.of(job, trigger);
        TaskOptions chosen = gating.optionsFor(name, QuartzNames.places(job)).orElse(null);
        if (chosen == null) {
            keepPerNode(trigger, name);
            return;
        }
        if (!job.isDurable()) {
            // A follower's copy of the trigger may run out before the leader's fire is caught up.
            scheduler.addJob(job.getJobBuilder().storeDurably().build(), true);
        }
        long now = schedules.store().now();

        TaskSpec spec = new TaskSpec(
                chosen.nameOr(name),
                new QuartzTimetable(
                        trigger,
                        () -> calendarOf(trigger),
                        now,
                        chosen.catchUp().toMillis(),
                        inherited != null),
                QuartzMisfires.adapt(
                        chosen, !chosen.catchUp().equals(gating.catchUp()), job, trigger, quartz.misfireThreshold()),
                job.isConcurrentExecutionDisallowed() ? scheduler.getSchedulerName() + " " + job.getKey() : null);
        QuartzLauncher launcher = new QuartzLauncher(scheduler, trigger, launches);
        launcher.readPause();
        LocalTask task = new LocalTask(spec, launcher, now);
        schedules.add(task);
        taken.put(trigger.getKey(), new Taken(job.getKey(), trigger.getCalendarName(), name, task, launcher));
    }

    private Optional<Calendar> calendarOf(Trigger trigger) {
        String name = trigger.getCalendarName();
        try {
            return name == null
                    ? Optional.empty()
                    : Optional.ofNullable(quartz.store().retrieveCalendar(name));
        } catch (SchedulerException failure) {
            throw new IllegalStateException("Could not read the calendar " + name, failure);
        }
    }
}
