package io.clusterboost.admin.internal.dashboard;

import static java.util.Objects.requireNonNullElse;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jobs.internal.progress.StepFigures;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

/** Tells a step's progress from the job repository alone, so any node can, and the step's workers are not disturbed. */
@AdminController
record ProgressController(StepFinder steps, @Nullable ParallelProgress parallel) {

    @GetMapping("/steps/{id}/progress")
    Progress progress(@PathVariable long id) {
        StepExecution step = steps.find(id);
        return Optional.ofNullable(parallel).flatMap(reader -> reader.of(step)).orElseGet(() -> ofStock(step));
    }

    private static Progress ofStock(StepExecution step) {
        // Until it ends, a restarted step has the time of the execution before it.
        Map<String, Long> millis = step.getStatus().isRunning() ? Map.of() : new StepFigures(step).millisByPhase();
        LocalDateTime saved = requireNonNullElse(step.getLastUpdated(), step.getCreateTime());
        long asOf = saved.atZone(ZoneId.systemDefault()).toInstant().toEpochMilli();
        long rows = step.getReadCount() + step.getReadSkipCount();
        return new Progress(
                false, asOf, rows, 0, 0, null, null, null, null, millis, List.of(), null, Map.of(), Map.of(), List.of(),
                List.of(), 0, List.of(), null);
    }
}
