package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.scheduler.ClusterSchedules;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.internal.fires.AbstractScheduleManager;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;

/** What schedules offer beyond JBeret's endpoints: the last and the next fire, a pause, and a run on request. */
@AdminController
record ScheduleDetailsController(Schedules schedules, ScheduledRuns jobs, Secrets secrets) {

    record Details(
            String id,
            String jobName,
            @Nullable Long restartOf,
            @Nullable Map<String, String> jobParameters,
            String description,
            Schedule.Status status,
            boolean paused,
            boolean launchable,
            long lastClaimed,
            @Nullable Long passedOver,
            long createTime,
            @Nullable Long nextFire,
            Schedule.@Nullable LastFire lastFire) {}

    @GetMapping("/schedules/details")
    List<Details> details() {
        List<Schedule> all = schedules.list();
        Map<String, TaskStatus> statuses = schedules.statuses(all);
        return all.stream()
                .map(schedule -> details(schedule, statuses.get(schedule.taskName())))
                .toList();
    }

    @PostMapping("/schedules/{id}/pause")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void pause(@PathVariable String id) {
        schedules.control(id, ClusterSchedules::pause);
    }

    @PostMapping("/schedules/{id}/resume")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void resume(@PathVariable String id) {
        schedules.control(id, ClusterSchedules::resume);
    }

    @PostMapping("/schedules/{id}/run")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void runNow(@PathVariable String id, @RequestParam(required = false) @Nullable Long after) {
        schedules.find(id).filter(schedule -> !isLaunchable(schedule)).ifPresent(schedule -> {
            throw new AdminException(
                    HttpStatus.CONFLICT,
                    "JobStartException",
                    "This node does not have the job '" + schedule.jobName() + "'");
        });
        schedules.control(id, (scheduler, task) -> AbstractScheduleManager.runNowAfter(scheduler, task, after));
    }

    private boolean isLaunchable(Schedule schedule) {
        return jobs.launcher().names().contains(schedule.jobName());
    }

    private Details details(Schedule schedule, @Nullable TaskStatus task) {
        ScheduleConfig config = schedule.config();
        Optional<TaskStatus> active =
                Optional.ofNullable(task).filter(status -> schedule.status() == Schedule.Status.SCHEDULED);
        Optional<Instant> claimed = active.map(TaskStatus::lastFire).map(TaskStatus.LastFire::scheduledAt);
        return new Details(
                schedule.id(),
                schedule.jobName(),
                config.isRestart() ? config.jobExecutionId() : null,
                config.jobParameters() == null ? null : secrets.show(config.parameters()),
                schedule.timing().describe(),
                schedule.status(),
                active.map(TaskStatus::paused).orElse(false),
                isLaunchable(schedule),
                claimed.map(Instant::toEpochMilli).orElse(0L),
                active.flatMap(status -> schedule.timing().passedOver(status))
                        .map(Instant::toEpochMilli)
                        .orElse(null),
                schedule.createTime(),
                active.map(TaskStatus::nextFire).map(Instant::toEpochMilli).orElse(null),
                lastFire(schedule));
    }

    /** Nobody takes up the fire of a cancelled schedule whose node is lost, so its job has to tell how it ended. */
    private Schedule.@Nullable LastFire lastFire(Schedule schedule) {
        Schedule.LastFire fire = schedule.lastFire();
        if (fire == null || fire.outcome() != Outcome.RUNNING || schedule.status() == Schedule.Status.SCHEDULED) {
            return fire;
        }
        Outcome outcome = Optional.ofNullable(fire.executionId())
                .flatMap(jobs::findLatest)
                .map(ScheduledRuns::outcomeOf)
                .orElse(Outcome.CUT_SHORT);
        return new Schedule.LastFire(fire.scheduledAt(), fire.node(), outcome, fire.executionId(), null);
    }
}
