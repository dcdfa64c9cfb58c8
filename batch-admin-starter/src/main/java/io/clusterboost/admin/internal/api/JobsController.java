package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jobs.internal.find.JobHistory;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** JBeret's lists of jobs and job instances. */
@AdminController
record JobsController(KnownJobs known, Paging pages) {

    @GetMapping("/jobs")
    ResponseEntity<List<JBeretViews.JobView>> jobs(@RequestParam(defaultValue = "0") long start) {
        Map<String, Long> counts = known.instances().countByJob();
        Map<String, Long> running = known.instances().runningByJob();
        return pages.reply(
                0,
                size -> known.namesWith(counts.keySet()).stream()
                        .skip(Paging.offset(start))
                        .limit(size)
                        .map(name -> new JBeretViews.JobView(
                                name, counts.getOrDefault(name, 0L), running.getOrDefault(name, 0L)))
                        .toList(),
                "start",
                page -> start + page.size());
    }

    /** With an execution's id the reply is one instance, not a list. */
    @GetMapping("/jobinstances")
    ResponseEntity<?> instances(
            @RequestParam(defaultValue = "*") String jobName,
            @RequestParam(defaultValue = "0") long start,
            @RequestParam(defaultValue = "0") int count,
            @RequestParam(required = false) @Nullable Long jobExecutionId) {
        if (jobExecutionId != null && jobExecutionId != 0) {
            return ResponseEntity.ok(known.instances()
                    .ofExecution(jobExecutionId)
                    .orElseThrow(() -> JobHistory.noSuchExecution(jobExecutionId)));
        }
        String job = jobName.equals("*") ? null : known.require(jobName);
        return pages.reply(
                count,
                size -> known.instances().page(job, Paging.offset(start), size),
                "start",
                page -> start + page.size());
    }

    @GetMapping("/jobinstances/count")
    long count(@RequestParam String jobName) {
        return known.instances().count(known.require(jobName));
    }
}
