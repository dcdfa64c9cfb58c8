package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jdbc.internal.batch.BatchInternals.PrivateField;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.JobFitter;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.web.bind.annotation.GetMapping;

/** Each job with what is needed to launch it and how it last ran. It counts no instances, so it is cheap to poll. */
@AdminController
record CatalogController(
        KnownJobs known, JobHistory history, LatestExecutions latest, DetailViews views, Paging pages) {

    /**
     * @param launchable whether this node has the job
     * @param lastExecution the latest of all its instances
     */
    record Entry(
            String jobName,
            boolean launchable,
            boolean restartable,
            List<String> requiredParameters,
            List<String> optionalParameters,
            long running,
            DetailViews.@Nullable Summary lastExecution) {}

    @GetMapping("/catalog")
    List<Entry> catalog() {
        Map<String, Job> jobs = known.catalog().jobs().stream()
                .collect(Collectors.toMap(Job::getName, job -> job, (first, other) -> first));
        Map<String, Long> latestIds = new HashMap<>();
        latest.byJob().forEach((name, ids) -> latestIds.put(name, ids.executionId()));
        Map<String, Long> running = known.instances().runningByJob();
        List<String> names = known.namesWith(latestIds.keySet()).stream()
                .limit(pages.limit())
                .toList();
        latestIds.keySet().retainAll(Set.copyOf(names));
        Map<String, DetailViews.Summary> last = history.withIds(latestIds.values()).stream()
                .collect(Collectors.toMap(Execution::jobName, views::summary));
        return names.stream()
                .map(name -> {
                    Job job = jobs.get(name);
                    return new Entry(
                            name,
                            job != null,
                            job != null && job.isRestartable(),
                            declared(job, PrivateField.REQUIRED_KEYS),
                            declared(job, PrivateField.OPTIONAL_KEYS),
                            running.getOrDefault(name, 0L),
                            last.get(name));
                })
                .toList();
    }

    /** Spring Batch's own validator is the only place where a job names its parameters, and it has no getters. */
    private static List<String> declared(@Nullable Job job, PrivateField field) {
        return job != null
                        && job.getJobParametersValidator() instanceof JobFitter.CallersOnly fitted
                        && fitted.own() instanceof DefaultJobParametersValidator validator
                        && field.in(validator) instanceof Collection<?> names
                ? names.stream().map(String::valueOf).sorted().toList()
                : List.of();
    }
}
