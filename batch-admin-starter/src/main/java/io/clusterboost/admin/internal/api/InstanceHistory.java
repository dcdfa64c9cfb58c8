package io.clusterboost.admin.internal.api;

import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.find.JobHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads job instances, and figures for each job, with one query a call. */
record InstanceHistory(BatchTables tables) {

    /** JBeret's JobInstance. */
    record Instance(long instanceId, String jobName, long numberOfJobExecutions, long latestJobExecutionId) {}

    private static final String WITH_EXECUTIONS = """
            select i.JOB_INSTANCE_ID, i.JOB_NAME,
              (select count(*) from #JOB_EXECUTION e where e.JOB_INSTANCE_ID = i.JOB_INSTANCE_ID),
              (select max(e.JOB_EXECUTION_ID) from #JOB_EXECUTION e where e.JOB_INSTANCE_ID = i.JOB_INSTANCE_ID)
            from (%s) i order by i.JOB_INSTANCE_ID desc""";
    private static final String INSTANCES = "select JOB_INSTANCE_ID, JOB_NAME from #JOB_INSTANCE";
    private static final String NEWEST_OF_EACH =
            "select max(JOB_INSTANCE_ID) JOB_INSTANCE_ID, JOB_NAME from #JOB_INSTANCE group by JOB_NAME";

    /** PostgreSQL would read the whole index for that. This steps from one name to the next. */
    private static final String NEWEST_OF_EACH_BY_STEPS = """
            with recursive newest as (
              (%1$s order by JOB_NAME desc, JOB_INSTANCE_ID desc limit 1)
              union all
              select older.* from newest, lateral (%1$s where JOB_NAME < newest.JOB_NAME
                order by JOB_NAME desc, JOB_INSTANCE_ID desc limit 1) older)
            select * from newest""".formatted(INSTANCES);

    /** Newest first, of one job or of all. */
    List<Instance> page(@Nullable String jobName, long start, int count) {
        String slice = " order by JOB_INSTANCE_ID desc" + tables.slice(start, count);
        return jobName == null ? read(INSTANCES + slice) : read(INSTANCES + " where JOB_NAME = ?" + slice, jobName);
    }

    Optional<Instance> ofExecution(long executionId) {
        String condition =
                " where JOB_INSTANCE_ID = (select JOB_INSTANCE_ID from #JOB_EXECUTION where JOB_EXECUTION_ID = ?)";
        return read(INSTANCES + condition, executionId).stream().findFirst();
    }

    /** One for each job that has ever run. */
    List<Instance> newestOfEachJob() {
        return read(tables.dialect().reads().stepsThroughIndexes() ? NEWEST_OF_EACH_BY_STEPS : NEWEST_OF_EACH);
    }

    long count(String jobName) {
        return tables.list("select count(*) from #JOB_INSTANCE where JOB_NAME = ?", row -> row.getLong(1), jobName)
                .get(0);
    }

    Map<String, Long> countByJob() {
        return counts("select JOB_NAME, count(*) from #JOB_INSTANCE group by JOB_NAME");
    }

    Map<String, Long> runningByJob() {
        return counts("select i.JOB_NAME, count(*) from #JOB_EXECUTION e, #JOB_INSTANCE i"
                + " where i.JOB_INSTANCE_ID = e.JOB_INSTANCE_ID" + JobHistory.among(JobHistory.RUNNING)
                + " group by i.JOB_NAME");
    }

    private Map<String, Long> counts(String query) {
        return tables.list(query, row -> Map.entry(row.getString(1), row.getLong(2))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private List<Instance> read(String instances, Object... arguments) {
        return tables.list(
                WITH_EXECUTIONS.formatted(instances),
                row -> new Instance(row.getLong(1), row.getString(2), row.getLong(3), row.getLong(4)),
                arguments);
    }
}
