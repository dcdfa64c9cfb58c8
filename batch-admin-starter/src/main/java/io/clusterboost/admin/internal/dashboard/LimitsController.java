package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.steps.Limits;
import io.clusterboost.steps.StepRuns;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Changes the rate and the parallelism of a running parallel step. */
@AdminController
record LimitsController(StepFinder steps, StepRuns runs) {

    @PostMapping("/steps/{id}/limits")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void limit(@PathVariable long id, @RequestBody Progress.Limits wanted) {
        Limits limits = checked(wanted);
        StepExecution step = steps.find(id);
        if (!step.getStatus().isRunning()) {
            throw notRunning("Step execution %d has ended".formatted(id));
        }
        try {
            runs.limit(step, limits);
        } catch (IllegalStateException stockOrPlanning) {
            throw notRunning(String.valueOf(stockOrPlanning.getMessage()));
        }
    }

    private static AdminException notRunning(String message) {
        return new AdminException(HttpStatus.CONFLICT, "StepNotRunningException", message);
    }

    private static Limits checked(Progress.Limits wanted) {
        try {
            return new Limits(
                    wanted.rowsPerSecond(), wanted.maxPartitions(), wanted.maxCalls(), wanted.callsPerSecond());
        } catch (IllegalArgumentException refused) {
            throw AdminException.badRequest(String.valueOf(refused.getMessage()));
        }
    }
}
