package io.clusterboost.admin.dashboard;

import io.clusterboost.admin.AdminController;
import io.clusterboost.admin.AdminException;
import io.clusterboost.steps.StepRun;
import io.clusterboost.steps.StepRuns;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;

/** Changes the rate and the parallelism of a running parallel step. */
@AdminController
final class LimitsController {

    private final StepFinder steps;
    private final StepRuns runs;

    LimitsController(StepFinder steps, StepRuns runs) {
        this.steps = steps;
        this.runs = runs;
    }

    @PostMapping("/steps/{id}/limits")
    ResponseEntity<Void> limit(@PathVariable long id, @RequestBody Progress.Limits wanted) {
        StepRun.Limits limits = checked(wanted);
        StepExecution step = steps.find(id);
        if (!step.getStatus().isRunning() || StepRuns.of(step).isEmpty()) {
            throw new AdminException(
                    HttpStatus.CONFLICT,
                    "StepNotRunningException",
                    "Step execution %d is not a running parallel step".formatted(id));
        }
        runs.limit(step, limits);
        return ResponseEntity.noContent().build();
    }

    private static StepRun.Limits checked(Progress.Limits wanted) {
        try {
            return new StepRun.Limits(wanted.rowsPerSecond(), wanted.maxPartitions());
        } catch (IllegalArgumentException refused) {
            throw AdminException.badRequest(String.valueOf(refused.getMessage()));
        }
    }
}
