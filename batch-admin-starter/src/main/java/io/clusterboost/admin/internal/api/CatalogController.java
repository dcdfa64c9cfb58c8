package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.launch.DeclaredParameters;
import io.clusterboost.jobs.internal.launch.SingleStarts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.Job;
import org.springframework.web.bind.annotation.GetMapping;

/** Each job with what is needed to launch it and how it last ran. It counts no instances, so it is cheap to poll. */
@AdminController
record CatalogController(
        KnownJobs known,
        SingleStarts starts,
        JobHistory history,
        LatestExecutions latest,
        DetailViews views,
        Paging pages) {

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
                            job == null ? List.of() : requiredBy(job),
                            job == null ? List.of() : optionalFor(job),
                            running.getOrDefault(name, 0L),
                            last.get(name));
                })
                .toList();
    }

    private List<String> optionalFor(Job job) {
        List<String> required = requiredBy(job);
        return DeclaredParameters.optionalFor(job).stream()
                .filter(name -> !required.contains(name))
                .toList();
    }

    /** A job in a routine needs its date, whether or not its validator says so. */
    private List<String> requiredBy(Job job) {
        return Stream.concat(
                        starts.dateParameterOf(job.getName()).stream(), DeclaredParameters.requiredBy(job).stream())
                .distinct()
                .toList();
    }
}
