package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.tasks.TaskErrors;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.ScheduleManager;
import io.clusterboost.scheduler.TaskStatus;
import io.clusterboost.scheduler.internal.fires.AbstractScheduleManager;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Shows and controls the application's {@code @Scheduled} methods and Quartz triggers, and the cluster's pause. */
@AdminController
record TasksController(ScheduleManager schedules, @Nullable TaskErrors errors) {

    record Tasks(boolean paused, List<Task> tasks) {}

    record Task(
            String name,
            boolean perNode,
            boolean paused,
            @Nullable Long nextFire,
            @Nullable LastFire lastFire) {}

    record LastFire(
            long scheduledAt,
            long start,
            @Nullable Long end,
            String node,
            Outcome outcome,
            @Nullable String error) {}

    /** A task's name holds spaces and slashes, so it travels in the body. */
    record Target(@Nullable String task) {}

    @GetMapping("/tasks")
    Tasks tasks() {
        List<TaskStatus> own = schedules.getTasks().stream()
                .filter(task -> task.scope() != TaskStatus.Scope.STORED)
                .toList();
        Map<String, String> thrown = errors == null ? Map.of() : errors.of(own);
        return new Tasks(
                schedules.isPaused(),
                own.stream()
                        .map(task -> describe(task, thrown.get(task.name())))
                        .toList());
    }

    @PostMapping("/tasks/pause")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void pause(@RequestBody Target target) {
        apply(schedules::pause, target);
    }

    @PostMapping("/tasks/resume")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void resume(@RequestBody Target target) {
        apply(schedules::resume, target);
    }

    @PostMapping("/tasks/run")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void run(@RequestBody Target target, @RequestParam(required = false) @Nullable Long after) {
        apply(task -> AbstractScheduleManager.runNowAfter(schedules, task, after), target);
    }

    @PostMapping("/scheduler/pause")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void pauseAll() {
        schedules.pause();
    }

    @PostMapping("/scheduler/resume")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void resumeAll() {
        schedules.resume();
    }

    private static void apply(Consumer<String> action, Target target) {
        String task = target.task();
        if (task == null) {
            throw AdminException.badRequest("The body must name a task, as in {\"task\": \"reports.nightly\"}");
        }
        try {
            action.accept(task);
        } catch (IllegalArgumentException unknown) {
            throw AdminException.notFound(String.valueOf(unknown.getMessage()));
        }
    }

    private static Task describe(TaskStatus task, @Nullable String error) {
        TaskStatus.LastFire last = task.lastFire();
        return new Task(
                task.name(),
                task.scope() == TaskStatus.Scope.PER_NODE,
                task.paused(),
                millis(task.nextFire()),
                last == null
                        ? null
                        : new LastFire(
                                last.scheduledAt().toEpochMilli(),
                                last.startedAt().toEpochMilli(),
                                millis(last.finishedAt()),
                                last.node(),
                                last.outcome(),
                                error));
    }

    private static @Nullable Long millis(@Nullable Instant time) {
        return time == null ? null : time.toEpochMilli();
    }
}
