package io.clusterboost.admin.internal.api;

import io.clusterboost.jobs.internal.find.BatchTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Knows each job's latest execution, which may be the restart of an old instance. No index spans the two tables that
 * tell, so it reads the whole history once, and from then on only its end. Thread-safe.
 */
final class LatestExecutions {

    /**
     * The highest ids of one job. They need not belong together.
     *
     * @param firstExecutionId no execution of the job has a lower id
     */
    record Latest(long executionId, long instanceId, long firstExecutionId) {

        Latest orLater(Latest other) {
            return new Latest(
                    Math.max(executionId, other.executionId),
                    Math.max(instanceId, other.instanceId),
                    Math.min(firstExecutionId, other.firstExecutionId));
        }

        boolean overlaps(long from, long to) {
            return executionId >= from && firstExecutionId < to;
        }
    }

    /** Ids are drawn before their rows commit, so a lower one can appear after a higher one. */
    private static final long OVERLAP = 1000;

    /** Oracle takes no more values in one list. */
    private static final int LONGEST_LIST = 1000;

    private static final String LATEST = """
            select i.JOB_NAME, max(e.JOB_EXECUTION_ID), max(e.JOB_INSTANCE_ID), min(e.JOB_EXECUTION_ID)
            from #JOB_EXECUTION e join #JOB_INSTANCE i on i.JOB_INSTANCE_ID = e.JOB_INSTANCE_ID
            where e.JOB_EXECUTION_ID %s group by i.JOB_NAME""";

    private final BatchTables tables;
    private volatile Map<String, Latest> known = Map.of();

    LatestExecutions(BatchTables tables) {
        this.tables = tables;
    }

    Map<String, Latest> byJob() {
        Map<String, Latest> before = known;
        Map<String, Latest> now = readBeyond(before);
        boolean purged = before.entrySet().stream()
                .anyMatch(job -> !now.containsKey(job.getKey())
                        || now.get(job.getKey()).executionId() < job.getValue().executionId());
        before.forEach((job, latest) -> now.merge(job, latest, Latest::orLater));
        Map<String, Latest> current = purged ? readBeyond(Map.of()) : now;
        known = current;
        return current;
    }

    static long highest(Map<String, Latest> jobs) {
        return jobs.values().stream().mapToLong(Latest::executionId).max().orElse(-1);
    }

    /** One statement for the end of the history, and for those of the given executions that are still there. */
    private Map<String, Latest> readBeyond(Map<String, Latest> jobs) {
        StringBuilder query = new StringBuilder(LATEST.formatted("> " + (highest(jobs) - OVERLAP)));
        List<String> ids = jobs.values().stream()
                .map(latest -> String.valueOf(latest.executionId()))
                .toList();
        for (int from = 0; from < ids.size(); from += LONGEST_LIST) {
            String list = String.join(", ", ids.subList(from, Math.min(ids.size(), from + LONGEST_LIST)));
            query.append(" union all ").append(LATEST.formatted("in (" + list + ")"));
        }
        Map<String, Latest> found = new HashMap<>();
        tables.list(
                        query.toString(),
                        row -> Map.entry(row.getString(1), new Latest(row.getLong(2), row.getLong(3), row.getLong(4))))
                .forEach(job -> found.merge(job.getKey(), job.getValue(), Latest::orLater));
        return found;
    }
}
