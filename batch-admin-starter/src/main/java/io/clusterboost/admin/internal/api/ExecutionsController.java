package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.JobHistory;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

/** JBeret's job executions and their steps. */
@AdminController
record ExecutionsController(JobHistory history, StepHistory steps, KnownJobs known, JBeretViews views, Paging pages) {

    private static final String FROM_THE_TOP = "" + Long.MAX_VALUE;

    @GetMapping("/jobexecutions")
    ResponseEntity<List<JBeretViews.ExecutionView>> list(
            @RequestParam(defaultValue = "0") int count,
            @RequestParam(defaultValue = "0") long jobExecutionId1,
            @RequestParam(defaultValue = "0") long jobInstanceId,
            @RequestParam(defaultValue = FROM_THE_TOP) long before) {
        long instance = jobExecutionId1 > 0 ? history.require(jobExecutionId1).instanceId() : jobInstanceId;
        return page(
                Math.max(0, count),
                size -> instance > 0
                        ? history.ofInstance(instance, before, size)
                        : history.ofAllJobs(Set.of(), before, size));
    }

    @GetMapping("/jobexecutions/running")
    ResponseEntity<List<JBeretViews.ExecutionView>> running(
            @RequestParam String jobName, @RequestParam(defaultValue = FROM_THE_TOP) long before) {
        return page(0, size -> history.running(known.require(jobName), before, size));
    }

    @GetMapping("/jobexecutions/{id}")
    JBeretViews.ExecutionView one(@PathVariable long id) {
        return views.of(history.require(id));
    }

    @GetMapping("/jobexecutions/{id}/stepexecutions")
    ResponseEntity<List<JBeretViews.StepView>> stepsOf(
            @PathVariable long id, @RequestParam(defaultValue = "0") long start) {
        Execution execution = history.require(id);
        return pages.reply(
                0,
                size -> steps.of(id, Paging.offset(start), size).stream()
                        .map(step -> views.of(step, execution))
                        .toList(),
                "start",
                page -> start + page.size());
    }

    @GetMapping("/jobexecutions/{id}/stepexecutions/{stepId}")
    JBeretViews.StepView step(@PathVariable long id, @PathVariable long stepId) {
        Execution execution = history.require(id);
        return steps.one(id, stepId)
                .map(step -> views.of(step, execution))
                .orElseThrow(
                        () -> AdminException.notFound("Execution %d has no step execution %d".formatted(id, stepId)));
    }

    private ResponseEntity<List<JBeretViews.ExecutionView>> page(int count, IntFunction<List<Execution>> read) {
        return pages.reply(
                count,
                size -> views.of(read.apply(size)),
                "before",
                page -> page.get(page.size() - 1).executionId());
    }
}
