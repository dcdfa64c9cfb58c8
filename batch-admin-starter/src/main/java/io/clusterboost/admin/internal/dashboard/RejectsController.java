package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.AdminException;
import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.SearchText;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.parameters.Secrets;
import io.clusterboost.steps.Reject;
import io.clusterboost.steps.Rejects;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;

/** Lists and searches the first of a step's rejected rows, and exports all. */
@AdminController
record RejectsController(StepFinder steps, Rejects rejects, JobHistory history, Secrets secrets) {

    private static final int MOST_LISTED = 1000;
    private static final int MOST_SEARCHED = 100_000;
    private static final int MOST_EXECUTIONS = 1000;
    private static final int LONGEST_VALUE = 500;

    @GetMapping("/steps/{id}/rejects")
    List<Reject> list(
            @PathVariable long id,
            @RequestParam(defaultValue = "0") int start,
            @RequestParam(defaultValue = "50") int count,
            @RequestParam(defaultValue = "") String q) {
        if (start < 0 || count < 1 || count > MOST_LISTED - start) {
            throw AdminException.badRequest(
                    "start and count must lie within the first %d rejects. The download has all."
                            .formatted(MOST_LISTED));
        }
        StepExecution step = steps.find(id);
        SearchText search = SearchText.of(q);
        UnaryOperator<Reject> mask = withoutSecrets(step);
        return rejects.list(step)
                .limit(MOST_SEARCHED)
                // Masking is slow, so it waits for a match. The second look keeps a secret from being guessed.
                .filter(reject ->
                        search.isEmpty() || (search.isIn(textsOf(reject)) && search.isIn(textsOf(mask.apply(reject)))))
                .skip(start)
                .limit(count)
                .map(mask)
                .map(RejectsController::shortened)
                .toList();
    }

    @GetMapping("/steps/{id}/rejects.csv")
    void download(@PathVariable long id, HttpServletResponse response) throws IOException {
        StepExecution step = steps.find(id);
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=rejects-" + id + ".csv");
        rejects.export(step, response.getOutputStream(), withoutSecrets(step));
    }

    /** A reject may stem from any execution of the instance. The row's values stay, so that they load again. */
    private UnaryOperator<Reject> withoutSecrets(StepExecution step) {
        long instance = step.getJobExecution().getJobInstance().getId();
        List<Map<String, String>> given = history.ofInstance(instance, Long.MAX_VALUE, MOST_EXECUTIONS).stream()
                .map(Execution::parameters)
                .distinct()
                .toList();
        return reject ->
                new Reject(reject.stage(), mask(reject.place(), given), mask(reject.reason(), given), reject.row());
    }

    private String mask(String text, List<Map<String, String>> given) {
        String masked = text;
        for (Map<String, String> parameters : given) {
            masked = secrets.mask(masked, parameters);
        }
        return masked;
    }

    private static Stream<String> textsOf(Reject reject) {
        return Stream.concat(
                Stream.of(reject.stage().name(), reject.place(), reject.reason()),
                reject.row().entrySet().stream().map(value -> value.getKey() + "=" + value.getValue()));
    }

    private static Reject shortened(Reject reject) {
        Map<String, @Nullable String> row = new LinkedHashMap<>(reject.row());
        row.replaceAll((name, value) ->
                value == null || value.length() <= LONGEST_VALUE ? value : value.substring(0, LONGEST_VALUE) + "…");
        return new Reject(reject.stage(), reject.place(), reject.reason(), row);
    }
}
