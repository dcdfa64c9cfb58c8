package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.JobHistory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

/** Our own search of executions, and an execution with its steps and its failure. */
@AdminController
record SearchController(JobHistory history, StepHistory steps, KnownJobs known, DetailViews views, Paging pages) {

    private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})\\.(\\d{1,18})");
    private static final Pattern ID = Pattern.compile("#?(\\d{1,18})");

    /** @param next the cursor of the following page, if there is one */
    record Page(List<DetailViews.Summary> items, @Nullable String next) {}

    /** @param q an execution's id, or part of a job's name */
    @GetMapping("/executions")
    Page search(
            @RequestParam(defaultValue = "") String job,
            @RequestParam(defaultValue = "") List<BatchStatus> status,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "") String cursor,
            @RequestParam(required = false) @Nullable Integer count) {
        int size = pages.size(count == null ? Math.min(50, pages.limit()) : count);
        Set<BatchStatus> statuses = status.stream().filter(Objects::nonNull).collect(Collectors.toSet());
        JobHistory.Position after = cursor.isEmpty() ? null : position(cursor);
        String text = q.strip();
        List<Execution> found = job.isEmpty() && text.isEmpty()
                ? history.ofAllJobs(statuses, after == null ? Long.MAX_VALUE : after.executionId(), size + 1)
                : history.ofJobs(jobsMatching(job, text), statuses, after, size + 1);
        Optional<Execution> byId = (after == null ? withId(text) : Optional.<Execution>empty())
                .filter(execution -> job.isEmpty() || execution.jobName().equals(job))
                .filter(execution -> statuses.isEmpty() || statuses.contains(execution.status()));
        Execution last = found.size() > size ? found.get(size - 1) : null;
        return new Page(
                Stream.concat(byId.stream(), found.stream().limit(size))
                        .distinct()
                        .map(views::summary)
                        .toList(),
                last == null ? null : last.instanceId() + "." + last.id());
    }

    /** @param start how many of its steps to pass over */
    @GetMapping("/executions/{id}")
    DetailViews.Detail detail(@PathVariable long id, @RequestParam(defaultValue = "0") long start) {
        Execution execution = history.require(id);
        long latest = known.instances()
                .ofExecution(id)
                .map(InstanceHistory.Instance::latestJobExecutionId)
                .orElse(id);
        // Counted first, so that a step which begins meanwhile does not look like a further page.
        long count = steps.count(id);
        List<StepHistory.StoredStep> page = steps.of(id, Paging.offset(start), pages.limit());
        return views.detail(execution, latest, Math.max(count, page.size()), page);
    }

    private Map<String, Long> jobsMatching(String job, String text) {
        String part = text.toLowerCase(Locale.ROOT);
        return known.instances().newestOfEachJob().stream()
                .filter(newest -> job.isEmpty() || newest.jobName().equals(job))
                .filter(newest -> newest.jobName().toLowerCase(Locale.ROOT).contains(part))
                .collect(Collectors.toMap(InstanceHistory.Instance::jobName, InstanceHistory.Instance::instanceId));
    }

    private Optional<Execution> withId(String text) {
        Matcher id = ID.matcher(text);
        return id.matches() ? history.execution(Long.parseLong(id.group(1))) : Optional.empty();
    }

    private static JobHistory.Position position(String cursor) {
        Matcher parts = CURSOR.matcher(cursor);
        if (!parts.matches()) {
            throw AdminException.badRequest("cursor must be the 'next' of an earlier reply");
        }
        return new JobHistory.Position(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)));
    }
}
