package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.AdminException;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.scheduler.ClusterSchedules;
import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.internal.stored.StoredTask;
import io.clusterboost.scheduler.internal.stored.StoredTasks;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;

/** Creates, ends and controls the application's schedules from any node, and keeps the scheduler told. Thread-safe. */
final class Schedules implements SmartLifecycle, AutoCloseable {

    private static final Log log = LogFactory.getLog(Schedules.class);

    private final ScheduleStore store;
    private final ClusterSchedules scheduler;
    private final StoredTasks tasks;
    private final Firing.Means means;
    private final int most;
    private volatile boolean running;

    Schedules(
            ScheduleStore store,
            ScheduledRuns jobs,
            Secrets secrets,
            ClusterSchedules scheduler,
            Duration catchUp,
            int most) {
        this.store = store;
        this.scheduler = scheduler;
        this.tasks = new StoredTasks(scheduler, catchUp, this::catalog);
        this.means = new Firing.Means(store, jobs, secrets, scheduler.getNodeName(), tasks::isLeaving);
        this.most = most;
    }

    /** Calls that give the same key make one schedule between them. */
    Schedule create(ScheduleConfig config, @Nullable String key) {
        String id = store.idFor(key);
        Optional<Schedule> earlier = key == null ? Optional.empty() : store.find(id);
        Schedule schedule = earlier.orElseGet(() -> add(id, config));
        if (!schedule.config().equals(config)) {
            throw new AdminException(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    "IdempotencyKeyReusedException",
                    "This key has made the schedule " + id + ", with other settings");
        }
        return schedule;
    }

    private Schedule add(String id, ScheduleConfig config) {
        if (config.parameters().values().stream().anyMatch(value -> value == null)) {
            throw AdminException.badRequest("A value in jobParameters is null");
        }
        Schedule schedule = new Schedule(
                id,
                means.jobs().check(config),
                config,
                ScheduleTiming.zoneOf(config),
                tasks.now().toEpochMilli(),
                Schedule.Status.SCHEDULED,
                List.of(),
                null);
        var unused = schedule.timing().recurrence();
        if (store.countActive() >= most) {
            throw conflict("There are %d schedules already (batch.admin.max-list-size). Cancel one.".formatted(most));
        }
        boolean first = store.add(schedule);
        changed();
        return first ? schedule : store.find(id).orElseThrow();
    }

    Optional<Schedule> find(String id) {
        return store.find(id);
    }

    List<Schedule> list() {
        return store.list(most);
    }

    /** By task name, for those of the schedules that have not ended. */
    Map<String, TaskStatus> statuses(List<Schedule> schedules) {
        Map<String, TaskStatus> known = tasks.statuses();
        if (schedules.stream()
                .allMatch(each -> each.status() != Schedule.Status.SCHEDULED || known.containsKey(each.taskName()))) {
            return known;
        }
        tasks.refresh();
        return tasks.statuses();
    }

    /** A job that it has launched goes on. */
    boolean cancel(String id) {
        boolean cancelled = store.end(id, Schedule.Status.CANCELLED);
        if (cancelled) {
            changed();
        }
        return cancelled;
    }

    void delete(String id) {
        store.delete(id);
        changed();
    }

    /** @param action takes the name of the schedule's task */
    void control(String id, BiConsumer<ClusterSchedules, String> action) {
        tasks.refresh();
        Schedule schedule = store.find(id).orElseThrow(() -> AdminException.notFound("There is no such schedule"));
        if (schedule.status() != Schedule.Status.SCHEDULED) {
            throw conflict("The schedule is " + schedule.status());
        }
        try {
            action.accept(scheduler, schedule.taskName());
        } catch (IllegalArgumentException unknownTask) {
            throw conflict("The schedule has just ended");
        }
    }

    @Override
    public void start() {
        tasks.start();
        running = true;
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    @Override
    public void close() {
        tasks.close();
    }

    private Collection<StoredTask> catalog() {
        return store.active().stream()
                .<StoredTask>map(schedule -> new ScheduledJob(schedule, means))
                .toList();
    }

    /** The change is stored, so a caller who was told of a failure here would make it twice. */
    private void changed() {
        try {
            tasks.refresh();
        } catch (DataAccessException failure) {
            log.warn("The leader learns of a changed schedule within half a minute, not at once: " + failure);
        }
    }

    private static AdminException conflict(String message) {
        return new AdminException(HttpStatus.CONFLICT, "IllegalStateException", message);
    }
}
