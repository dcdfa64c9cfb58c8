package io.clusterboost.admin.internal.api;

import io.clusterboost.admin.internal.api.LatestExecutions.Latest;
import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.internal.find.JobHistory;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.batch.core.BatchStatus;

/**
 * Lists one job's executions, the latest first. After its newest instance began, a job can only have had restarts. If that
 * is long ago they are fetched apart, or the database would walk back through all that other jobs have run since.
 */
record JobExecutions(JobHistory history, String jobName, Latest latest) {

    private static final long LONG_AGO = 10_000;
    private static final int MOST_RESTARTS = 1000;

    List<Execution> before(long top, Set<BatchStatus> statuses, int count) {
        long newest = top - latest.firstExecutionId() > LONG_AGO ? startOfNewestInstance() : top;
        if (top - newest > LONG_AGO) {
            List<Long> restarts = ids(
                    "JOB_EXECUTION_ID",
                    " <= " + latest.instanceId() + " and JOB_EXECUTION_ID > " + newest + " and JOB_EXECUTION_ID < "
                            + top);
            if (restarts.size() <= MOST_RESTARTS) {
                Stream<Execution> own = history.withIds(restarts).stream()
                        .filter(restart -> restart.jobName().equals(jobName))
                        .filter(restart -> statuses.isEmpty() || statuses.contains(restart.status()));
                return Stream.concat(own, walk(newest + 1, statuses, count).stream())
                        .limit(count)
                        .toList();
            }
        }
        return walk(top, statuses, count);
    }

    private List<Execution> walk(long top, Set<BatchStatus> statuses, int count) {
        return history.ofJob(jobName, latest.instanceId(), statuses, latest.firstExecutionId(), top, count);
    }

    /** The sum keeps the database from looking for the least id along the primary key. */
    private long startOfNewestInstance() {
        return ids("coalesce(min(JOB_EXECUTION_ID + 0), " + latest.executionId() + ")", " = " + latest.instanceId())
                .get(0);
    }

    private List<Long> ids(String selected, String ofInstances) {
        return history.tables()
                .list(
                        "select " + selected + " from #JOB_EXECUTION where JOB_INSTANCE_ID" + ofInstances,
                        row -> row.getLong(1));
    }
}
