package io.clusterboost.admin.internal.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.IdempotencyKey;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.DeclaredParameters;
import io.clusterboost.jobs.internal.launch.SingleStarts;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;

/** The endpoints that change an execution. */
@AdminController
record LaunchController(Jobs jobs, SingleStarts starts, JobHistory history, KnownJobs known, JBeretViews views) {

    /** Not a bare map, which Spring would print in its debug log. */
    record Body(Map<String, String> values) {

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Body {}

        @Override
        public String toString() {
            return "parameters " + values.keySet();
        }
    }

    @PostMapping("/jobs/{name}/start")
    ResponseEntity<JBeretViews.ExecutionView> start(
            @PathVariable String name, @RequestBody(required = false) @Nullable Body body, HttpServletRequest request) {
        Map<String, String> given = parameters(request, body);
        refuseUnknown(name, given, Set.of());
        JBeretViews.ExecutionView started = view(starts.start(name, given, IdempotencyKey.of(request)));
        return ResponseEntity.created(URI.create(started.href())).body(started);
    }

    @PostMapping("/jobs/{name}/restart")
    JBeretViews.ExecutionView restartNewest(
            @PathVariable String name, @RequestBody(required = false) @Nullable Body body, HttpServletRequest request) {
        InstanceHistory.Instance newest = known.instances().page(known.require(name), 0, 1).stream()
                .findFirst()
                .orElseThrow(() -> new AdminException(
                        HttpStatus.BAD_REQUEST, "NoSuchJobInstanceException", "Job '" + name + "' has not run yet"));
        return restart(newest.latestJobExecutionId(), body, request);
    }

    @PostMapping("/jobexecutions/{id}/restart")
    JBeretViews.ExecutionView restart(
            @PathVariable long id, @RequestBody(required = false) @Nullable Body body, HttpServletRequest request) {
        Map<String, String> given = parameters(request, body);
        Execution execution = history.require(id);
        refuseUnknown(execution.jobName(), given, execution.parameters().keySet());
        return view(jobs.restart(id, given, IdempotencyKey.of(request)));
    }

    @PostMapping("/jobexecutions/{id}/stop")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void stop(@PathVariable long id) {
        jobs.stop(id);
    }

    @PostMapping("/jobexecutions/{id}/abandon")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void abandon(@PathVariable long id) {
        jobs.abandon(id);
    }

    @PostMapping("/jobexecutions/{id}/recover")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void recover(@PathVariable long id) {
        jobs.recover(id);
    }

    @PostMapping({"/jobs/submit", "/jobexecutions/{id}/resubmit"})
    @SuppressWarnings("DoNotCallSuggester") // Only requests call it.
    void submit() {
        throw new AdminException(
                HttpStatus.NOT_IMPLEMENTED,
                "UnsupportedOperationException",
                "Jobs are Spring beans, so a job definition cannot be sent. Deploy the job, and use start or restart.");
    }

    private void refuseUnknown(String jobName, Map<String, String> given, Set<String> inherited) {
        known.catalog().job(jobName).ifPresent(job -> DeclaredParameters.refuseUnknown(job, given, inherited));
    }

    private JBeretViews.ExecutionView view(Jobs.Launch launch) {
        return views.of(history.require(launch.executionId()));
    }

    /** The first value of each query parameter, and the body over them. */
    private static Map<String, String> parameters(HttpServletRequest request, @Nullable Body body) {
        Map<String, String> parameters = new HashMap<>();
        request.getParameterMap().forEach((name, values) -> parameters.put(name, values[0]));
        if (body != null) {
            parameters.putAll(body.values());
        }
        return parameters;
    }
}
