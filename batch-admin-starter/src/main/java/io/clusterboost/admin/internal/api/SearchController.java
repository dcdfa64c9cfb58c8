package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.SearchText;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Parameters;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

/** Our own search of executions, and an execution with its steps and its failure. */
@AdminController
record SearchController(
        JobHistory history, ExecutionSearch search, StepHistory steps, DetailViews views, Paging pages) {

    /**
     * @param q words that an execution must all show
     * @param zone of a date among them
     */
    @GetMapping("/executions")
    ExecutionSearch.Page search(
            @RequestParam(defaultValue = "") String job,
            @RequestParam(defaultValue = "") List<BatchStatus> status,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(required = false) @Nullable ZoneId zone,
            @RequestParam(defaultValue = "") String cursor,
            @RequestParam(required = false) @Nullable Integer count) {
        if (!cursor.matches("\\d{0,18}")) {
            throw AdminException.badRequest("cursor must be the 'next' of an earlier reply");
        }
        Set<BatchStatus> statuses = status.stream().filter(Objects::nonNull).collect(Collectors.toSet());
        return search.find(
                new ExecutionSearch.Filter(
                        job,
                        statuses,
                        SearchWord.of(SearchText.of(q), Objects.requireNonNullElseGet(zone, ZoneId::systemDefault))),
                cursor.isEmpty() ? Long.MAX_VALUE : Long.parseLong(cursor),
                pages.size(count == null ? Math.min(50, pages.limit()) : count));
    }

    /**
     * @param start how many of its steps to pass over
     * @param q words that a step must all show to be listed and counted
     */
    @GetMapping("/executions/{id}")
    DetailViews.Detail detail(
            @PathVariable long id,
            @RequestParam(defaultValue = "0") long start,
            @RequestParam(defaultValue = "") String q) {
        Execution execution = history.require(id);
        long latest = history.latestOfInstance(execution.instanceId())
                .map(Execution::id)
                .orElse(id);
        Long previous = history.ofInstance(execution.instanceId(), id, 1).stream()
                .map(Execution::id)
                .findFirst()
                .orElse(null);
        StepHistory.Page page = steps.matching(id, SearchText.of(q), Paging.offset(start), pages.limit());
        return views.detail(execution, previous, latest, typesOf(id), page.total(), page.steps());
    }

    /** Of the parameters that are not text, as a caller names them. */
    private Map<String, String> typesOf(long id) {
        Map<String, String> types = new TreeMap<>();
        history.tables()
                .list(
                        "select PARAMETER_NAME, PARAMETER_TYPE from #JOB_EXECUTION_PARAMS where JOB_EXECUTION_ID = ?",
                        row -> Map.entry(row.getString(1), row.getString(2)),
                        id)
                .forEach(stored ->
                        Parameters.typeWord(stored.getValue()).ifPresent(word -> types.put(stored.getKey(), word)));
        types.values().removeIf("string"::equals);
        return types;
    }
}
