package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.api.DetailViews.Summary;
import io.clusterboost.admin.internal.api.LatestExecutions.Latest;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.JobHistory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/**
 * Finds executions, the latest first. A text is looked for in ever longer stretches of the history, and the search hands
 * back a cursor when its time is up. Only what a list shows can match, so a secret cannot be guessed by searching.
 */
record ExecutionSearch(JobHistory history, LatestExecutions latest, DetailViews views) {

    private static final Pattern ID = Pattern.compile("#?(\\d{1,18})");
    private static final Duration PATIENCE = Duration.ofMillis(750);
    private static final long FIRST_STRETCH = 2000;
    private static final long LONGEST_STRETCH = 100_000;
    private static final int READ_AT_ONCE = 100;

    /**
     * @param job empty for all
     * @param statuses empty for all
     */
    record Filter(String job, Set<BatchStatus> statuses, List<SearchWord> words) {

        boolean admits(Summary execution) {
            return (job.isEmpty() || job.equals(execution.jobName()))
                    && (statuses.isEmpty() || statuses.contains(execution.batchStatus()))
                    && words.stream().allMatch(word -> word.isIn(execution));
        }
    }

    /** @param next the cursor of the following page, if there may be one */
    record Page(List<Summary> items, @Nullable String next) {}

    /** @param before an execution's id, above all that are wanted */
    Page find(Filter filter, long before, int size) {
        if (filter.job().isEmpty() && filter.words().isEmpty()) {
            return page(summaries(history.ofAllJobs(filter.statuses(), before, size + 1)), size);
        }
        Map<String, Latest> jobs = latest.byJob();
        Latest ofJob = jobs.get(filter.job());
        if (ofJob == null && !filter.job().isEmpty()) {
            return new Page(List.of(), null);
        }
        long top = Math.min(before, (ofJob == null ? LatestExecutions.highest(jobs) : ofJob.executionId()) + 1);
        if (ofJob != null && filter.words().isEmpty()) {
            return page(
                    summaries(new JobExecutions(history, filter.job(), ofJob).before(top, filter.statuses(), size + 1)),
                    size);
        }
        Optional<Summary> named = named(filter);
        Page found = filter.words().stream().anyMatch(word -> word.text().matches("#\\d+"))
                ? new Page(List.of(), null)
                : byText(filter, jobs, top, size);
        Stream<Summary> others = found.items().stream()
                .filter(each ->
                        each.executionId() != named.map(Summary::executionId).orElse(-1L));
        return new Page(
                Stream.concat(named.filter(first -> before == Long.MAX_VALUE).stream(), others)
                        .toList(),
                found.next());
    }

    /** The execution whose id is among the words. It comes first, however old it is. */
    private Optional<Summary> named(Filter filter) {
        return filter.words().stream()
                .map(word -> ID.matcher(word.text()))
                .filter(Matcher::matches)
                .flatMap(id -> history.execution(Long.parseLong(id.group(1))).stream())
                .map(views::summary)
                .filter(filter::admits)
                .findFirst();
    }

    private Page byText(Filter filter, Map<String, Latest> jobs, long before, int size) {
        long began = System.nanoTime();
        List<Summary> found = new ArrayList<>();
        long bottom = jobs.entrySet().stream()
                .filter(job -> filter.job().isEmpty() || filter.job().equals(job.getKey()))
                .mapToLong(job -> job.getValue().firstExecutionId())
                .min()
                .orElse(before);
        long top = before;
        for (long length = FIRST_STRETCH; top > bottom; length = Math.min(4 * length, LONGEST_STRETCH)) {
            if (top < before && System.nanoTime() - began > PATIENCE.toNanos()) {
                return new Page(found, String.valueOf(top));
            }
            Stretch stretch = new Stretch(history.tables(), views.plain().secrets(), jobs, top - length, top);
            List<Long> ids = stretch.candidates(filter).stream()
                    .sorted(Comparator.reverseOrder())
                    .toList();
            for (int from = 0; from < ids.size(); from += READ_AT_ONCE) {
                summaries(history.withIds(ids.subList(from, Math.min(ids.size(), from + READ_AT_ONCE)))).stream()
                        .filter(filter::admits)
                        .forEach(found::add);
                if (found.size() > size) {
                    return page(found, size);
                }
            }
            top -= length;
        }
        return page(found, size);
    }

    private List<Summary> summaries(List<Execution> executions) {
        return executions.stream().map(views::summary).toList();
    }

    private static Page page(List<Summary> found, int size) {
        return found.size() > size
                ? new Page(
                        found.subList(0, size),
                        String.valueOf(found.get(size - 1).executionId()))
                : new Page(found, null);
    }
}
