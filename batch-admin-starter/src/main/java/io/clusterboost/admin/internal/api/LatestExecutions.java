package io.clusterboost.admin.internal.api;

import io.clusterboost.jobs.internal.find.BatchTables;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Knows each job's latest execution, which may be the restart of an old instance. No index spans the two tables that
 * tell, so it reads the whole history once, and from then on only its end. Thread-safe.
 */
final class LatestExecutions {

    /** The highest ids of one job. They need not belong together. */
    record Latest(long executionId, long instanceId) {

        Latest orLater(Latest other) {
            return new Latest(Math.max(executionId, other.executionId), Math.max(instanceId, other.instanceId));
        }
    }

    /** Ids are drawn before their rows commit, so a lower one can appear after a higher one. */
    private static final long OVERLAP = 1000;

    private static final String AFTER = """
            select i.JOB_NAME, max(e.JOB_EXECUTION_ID), max(e.JOB_INSTANCE_ID)
            from #JOB_EXECUTION e join #JOB_INSTANCE i on i.JOB_INSTANCE_ID = e.JOB_INSTANCE_ID
            where e.JOB_EXECUTION_ID > %s group by i.JOB_NAME""";

    private final BatchTables tables;
    private volatile Map<String, Latest> known = Map.of();

    LatestExecutions(BatchTables tables) {
        this.tables = tables;
    }

    Map<String, Latest> byJob() {
        Map<String, Latest> before = known;
        Map<String, Latest> now = new HashMap<>(allRemain(before) ? before : Map.of());
        tables.list(
                        AFTER.formatted(String.valueOf(highest(now) - OVERLAP)),
                        row -> Map.entry(row.getString(1), new Latest(row.getLong(2), row.getLong(3))))
                .forEach(job -> now.merge(job.getKey(), job.getValue(), Latest::orLater));
        known = now;
        return now;
    }

    static long highest(Map<String, Latest> jobs) {
        return jobs.values().stream().mapToLong(Latest::executionId).max().orElse(-1);
    }

    /** False once a purge has taken one of them. */
    private boolean allRemain(Map<String, Latest> jobs) {
        // Oracle takes a thousand values in one list.
        String ids = jobs.values().stream()
                .map(latest -> String.valueOf(latest.executionId()))
                .limit(1000)
                .collect(Collectors.joining(", ", "(", ")"));
        return jobs.isEmpty()
                || tables.list("select 1 from #JOB_EXECUTION where JOB_EXECUTION_ID in " + ids, row -> true)
                                .size()
                        == Math.min(jobs.size(), 1000);
    }
}
