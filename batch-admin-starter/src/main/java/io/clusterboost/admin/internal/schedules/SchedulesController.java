package io.clusterboost.admin.internal.schedules;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.ChangingGet;
import io.clusterboost.admin.internal.web.IdempotencyKey;
import io.clusterboost.jobs.internal.parameters.Secrets;
import jakarta.servlet.http.HttpServletRequest;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;

/** JBeret's schedule endpoints. Its client refuses a field that it does not know, so the replies have only its own. */
@AdminController
record SchedulesController(Schedules schedules, Secrets secrets) {

    record View(
            String id,
            ConfigView jobScheduleConfig,
            long createTime,
            Schedule.Status status,
            List<Long> jobExecutionIds) {}

    record ConfigView(
            @Nullable String jobName,
            long jobExecutionId,
            @Nullable Map<String, String> jobParameters,
            @Nullable ScheduleExpression scheduleExpression,
            long initialDelay,
            long afterDelay,
            long interval,
            boolean persistent) {}

    @PostMapping("/jobs/{name}/schedule")
    View scheduleStart(
            @PathVariable String name,
            @RequestBody(required = false) @Nullable ScheduleConfig config,
            HttpServletRequest request) {
        return view(schedules.create(orAtOnce(config).orFor(name, 0), IdempotencyKey.of(request)));
    }

    @PostMapping("/jobexecutions/{id:\\d+}/schedule")
    View scheduleRestart(
            @PathVariable long id,
            @RequestBody(required = false) @Nullable ScheduleConfig config,
            HttpServletRequest request) {
        return view(schedules.create(orAtOnce(config).orFor(null, id), IdempotencyKey.of(request)));
    }

    @GetMapping("/schedules")
    List<View> list() {
        return schedules.list().stream().map(this::view).toList();
    }

    @GetMapping("/schedules/{id}")
    ResponseEntity<View> one(@PathVariable String id) {
        return schedules
                .find(id)
                .map(schedule -> ResponseEntity.ok(view(schedule)))
                .orElseGet(() -> ResponseEntity.noContent().build());
    }

    @PostMapping("/schedules/{id}/cancel")
    boolean cancel(@PathVariable String id) {
        return schedules.cancel(id);
    }

    /** As JBeret's guide shows it. */
    @ChangingGet
    @GetMapping("/schedules/{id}/cancel")
    boolean cancelByGet(@PathVariable String id) {
        return schedules.cancel(id);
    }

    @DeleteMapping("/schedules/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id) {
        schedules.delete(id);
    }

    @GetMapping("/schedules/timezones")
    List<String> timeZones() {
        return Stream.concat(
                        Stream.of(ZoneId.systemDefault().getId()),
                        ZoneId.getAvailableZoneIds().stream().sorted())
                .distinct()
                .toList();
    }

    @GetMapping("/schedules/features")
    List<String> features() {
        return List.of("persistent", "calendar");
    }

    private static ScheduleConfig orAtOnce(@Nullable ScheduleConfig config) {
        return Objects.requireNonNullElse(config, ScheduleConfig.AT_ONCE);
    }

    private View view(Schedule schedule) {
        ScheduleConfig config = schedule.config();
        ConfigView shown = new ConfigView(
                config.jobName(),
                config.jobExecutionId(),
                config.jobParameters() == null ? null : secrets.show(config.parameters()),
                config.scheduleExpression(),
                config.initialDelay(),
                config.afterDelay(),
                config.interval(),
                config.persistent());
        return new View(schedule.id(), shown, schedule.createTime(), schedule.status(), schedule.executionIds());
    }
}
