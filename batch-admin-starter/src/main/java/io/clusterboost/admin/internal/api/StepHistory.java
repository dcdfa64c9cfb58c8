package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.web.SearchText;
import io.clusterboost.jobs.internal.find.BatchTables;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;

/** Reads step executions, without their contexts, with one query a call. */
record StepHistory(BatchTables tables) {

    /** JBeret's metrics, which are also the names of Spring Batch's columns. */
    enum Metric {
        READ_COUNT,
        WRITE_COUNT,
        COMMIT_COUNT,
        ROLLBACK_COUNT,
        READ_SKIP_COUNT,
        PROCESS_SKIP_COUNT,
        FILTER_COUNT,
        WRITE_SKIP_COUNT
    }

    record StoredStep(
            long id,
            String name,
            BatchStatus status,
            String exitCode,
            String exitMessage,
            @Nullable Long startTime,
            @Nullable Long endTime,
            Map<Metric, Long> metrics) {

        long count(Metric metric) {
            return metrics.getOrDefault(metric, 0L);
        }
    }

    record Page(long total, List<StoredStep> steps) {}

    private static final String SELECT = "select * from #STEP_EXECUTION where JOB_EXECUTION_ID = ?";

    /** In the order in which they were created. */
    List<StoredStep> of(long executionId, long start, int count) {
        return tables.list(
                SELECT + " order by STEP_EXECUTION_ID" + tables.slice(start, count), StepHistory::read, executionId);
    }

    /** Those whose name and status have the words. */
    Page matching(long executionId, SearchText search, long start, int count) {
        if (search.isEmpty()) {
            // Counted first, so that a step which begins meanwhile does not look like a further page.
            long total = count(executionId);
            List<StoredStep> page = of(executionId, start, count);
            return new Page(Math.max(total, page.size()), page);
        }
        List<StoredStep> found =
                tables.list(SELECT + " order by STEP_EXECUTION_ID", StepHistory::read, executionId).stream()
                        .filter(step -> search.isIn(
                                Stream.concat(Stream.of(step.name()), SearchText.namesOf(step.status()).stream())))
                        .toList();
        return new Page(found.size(), found.stream().skip(start).limit(count).toList());
    }

    long count(long executionId) {
        String query = "select count(*) from #STEP_EXECUTION where JOB_EXECUTION_ID = ?";
        return tables.list(query, row -> row.getLong(1), executionId).get(0);
    }

    Optional<StoredStep> one(long executionId, long stepId) {
        return tables.list(SELECT + " and STEP_EXECUTION_ID = ?", StepHistory::read, executionId, stepId).stream()
                .findFirst();
    }

    private static StoredStep read(ResultSet row) throws SQLException {
        Map<Metric, Long> metrics = new EnumMap<>(Metric.class);
        for (Metric metric : Metric.values()) {
            metrics.put(metric, row.getLong(metric.name()));
        }
        return new StoredStep(
                row.getLong("STEP_EXECUTION_ID"),
                row.getString("STEP_NAME"),
                BatchStatus.valueOf(row.getString("STATUS")),
                BatchTables.text(row, "EXIT_CODE"),
                BatchTables.text(row, "EXIT_MESSAGE"),
                BatchTables.millis(row, "START_TIME"),
                BatchTables.millis(row, "END_TIME"),
                metrics);
    }
}
