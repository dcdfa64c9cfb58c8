package io.clusterboost.jobs.internal.find;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.batch.core.BatchStatus;

/**
 * Reads job executions, any number in two queries, where the job repository needs several for each. Lists are newest
 * first. Thread-safe.
 */
public record JobHistory(BatchTables tables) {

    public static final Set<BatchStatus> RUNNING =
            Set.of(BatchStatus.STARTING, BatchStatus.STARTED, BatchStatus.STOPPING);

    private record Parameter(long executionId, String name, String value, boolean identifying) {}

    private static final String SELECT = """
            select e.JOB_EXECUTION_ID, e.JOB_INSTANCE_ID, i.JOB_NAME, e.STATUS, e.EXIT_CODE, e.EXIT_MESSAGE,
                   e.CREATE_TIME, e.START_TIME, e.END_TIME, e.LAST_UPDATED
            from #JOB_EXECUTION e join #JOB_INSTANCE i on i.JOB_INSTANCE_ID = e.JOB_INSTANCE_ID where\s""";
    private static final String NEWEST_FIRST = " order by e.JOB_EXECUTION_ID desc";

    public static JobRefusedException noSuchExecution(long id) {
        return new JobRefusedException(Reason.NO_SUCH_EXECUTION, "There is no job execution " + id);
    }

    public Optional<Execution> execution(long id) {
        return read("e.JOB_EXECUTION_ID = ?", id).stream().findFirst();
    }

    public Optional<Execution> latestOfInstance(long instanceId) {
        return ofInstance(instanceId, Long.MAX_VALUE, 1).stream().findFirst();
    }

    /** The latest execution of each instance, by its id and without parameters. Each is given with an execution that it is known to have. */
    public Map<Long, Execution> latestSince(Map<Long, Long> known) {
        // The bound lets the primary key serve, since Spring Batch's schema has no index on the instance.
        String condition = "e.JOB_EXECUTION_ID >= ? and e.JOB_INSTANCE_ID in " + literals(known.keySet());
        return tables.list(SELECT + condition, JobHistory::bare, Collections.min(known.values())).stream()
                .collect(Collectors.toMap(
                        Execution::instanceId, each -> each, (one, other) -> one.id() > other.id() ? one : other));
    }

    /** The id of the latest execution that lacks this parameter, among the job's latest thousand instances. */
    public Optional<Long> latestWithout(String jobName, String parameter) {
        String query = """
                select e.JOB_EXECUTION_ID
                from (select JOB_INSTANCE_ID from #JOB_INSTANCE where JOB_NAME = ? order by JOB_INSTANCE_ID desc%s) i
                join #JOB_EXECUTION e on e.JOB_INSTANCE_ID = i.JOB_INSTANCE_ID
                where not exists (select 1 from #JOB_EXECUTION_PARAMS p
                  where p.JOB_EXECUTION_ID = e.JOB_EXECUTION_ID and p.PARAMETER_NAME = ?)""";
        return tables.list(query.formatted(tables.slice(0, 1000)), row -> row.getLong(1), jobName, parameter).stream()
                .max(Long::compare);
    }

    /** The job's executions that have a parameter of this name, and these others with exactly these values. */
    public List<Execution> having(String jobName, String name, Map<String, String> values) {
        String has = " and exists (select 1 from #JOB_EXECUTION_PARAMS p"
                + " where p.JOB_EXECUTION_ID = e.JOB_EXECUTION_ID and p.PARAMETER_NAME = ?%s)";
        List<Object> arguments = new ArrayList<>(List.of(jobName, name));
        values.forEach((other, value) -> arguments.addAll(List.of(other, value)));
        String condition = "i.JOB_NAME = ?" + has.formatted("")
                + has.formatted(" and p.PARAMETER_VALUE = ?").repeat(values.size());
        // The database may take no notice of case.
        return read(condition + NEWEST_FIRST, arguments.toArray()).stream()
                .filter(execution -> execution.parameters().entrySet().containsAll(values.entrySet()))
                .toList();
    }

    /** Or -1 if there is none. */
    public long lastExecutionId() {
        return tables.list("select coalesce(max(JOB_EXECUTION_ID), -1) from #JOB_EXECUTION", row -> row.getLong(1))
                .get(0);
    }

    public Execution require(long id) {
        return execution(id).orElseThrow(() -> noSuchExecution(id));
    }

    public Optional<Execution> firstOfInstance(long instanceId) {
        return read("e.JOB_INSTANCE_ID = ? order by e.JOB_EXECUTION_ID" + tables.slice(0, 1), instanceId).stream()
                .findFirst();
    }

    /** The instance's first execution that has this parameter. */
    public Optional<Execution> firstWith(long instanceId, String name, String value) {
        String condition = """
                e.JOB_INSTANCE_ID = ? and exists (select 1 from #JOB_EXECUTION_PARAMS p
                  where p.JOB_EXECUTION_ID = e.JOB_EXECUTION_ID and p.PARAMETER_NAME = ? and p.PARAMETER_VALUE = ?)
                order by e.JOB_EXECUTION_ID""";
        return read(condition + tables.slice(0, 1), instanceId, name, value).stream()
                .findFirst();
    }

    public List<Execution> ofInstance(long instanceId, long before, int count) {
        return read(
                "e.JOB_INSTANCE_ID = ? and e.JOB_EXECUTION_ID < ?" + NEWEST_FIRST + tables.slice(0, count),
                instanceId,
                before);
    }

    public List<Execution> withIds(Collection<Long> ids) {
        return ids.isEmpty() ? List.of() : read("e.JOB_EXECUTION_ID in " + literals(ids) + NEWEST_FIRST);
    }

    /** Those with one of the statuses, or with any if none is given. */
    public List<Execution> ofAllJobs(Set<BatchStatus> statuses, long before, int count) {
        return read("e.JOB_EXECUTION_ID < ?" + among(statuses) + NEWEST_FIRST + tables.slice(0, count), before);
    }

    public List<Execution> running(String jobName, long before, int count) {
        return read(
                "i.JOB_NAME = ? and e.JOB_EXECUTION_ID < ?" + among(RUNNING) + NEWEST_FIRST + tables.slice(0, count),
                jobName,
                before);
    }

    /**
     * Those with ids from {@code from} up to but without {@code before}.
     *
     * @param newestInstance of the job, which saves the database from looking up the name of any later one
     */
    public List<Execution> ofJob(
            String jobName, long newestInstance, Set<BatchStatus> statuses, long from, long before, int count) {
        // Written out, because the best plan depends on them.
        String bounds = " and e.JOB_INSTANCE_ID <= " + newestInstance + " and e.JOB_EXECUTION_ID >= " + from
                + " and e.JOB_EXECUTION_ID < " + before;
        return read("i.JOB_NAME = ?" + bounds + among(statuses) + NEWEST_FIRST + tables.slice(0, count), jobName);
    }

    /** Written out, because the best plan depends on which statuses they are. */
    public static String among(Set<BatchStatus> statuses) {
        return statuses.isEmpty()
                ? ""
                : statuses.stream()
                        .sorted()
                        .map(BatchStatus::name)
                        .collect(Collectors.joining("', '", " and STATUS in ('", "')"));
    }

    private static String literals(Collection<Long> ids) {
        return ids.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
    }

    private List<Execution> read(String condition, Object... arguments) {
        List<Execution> bare = tables.list(SELECT + condition, JobHistory::bare, arguments);
        Map<Long, List<Parameter>> parameters = parametersOf(bare);
        return bare.stream()
                .map(execution -> with(execution, parameters.getOrDefault(execution.id(), List.of())))
                .toList();
    }

    private Map<Long, List<Parameter>> parametersOf(List<Execution> executions) {
        if (executions.isEmpty()) {
            return Map.of();
        }
        // Oracle takes a thousand values in one list, and a page is read with one row more.
        String query = "select JOB_EXECUTION_ID, PARAMETER_NAME, PARAMETER_VALUE, IDENTIFYING"
                + " from #JOB_EXECUTION_PARAMS where JOB_EXECUTION_ID in "
                + literals(executions.stream().limit(1000).map(Execution::id).toList());
        return tables
                .list(
                        query,
                        row -> new Parameter(
                                row.getLong(1),
                                row.getString(2),
                                BatchTables.text(row, "PARAMETER_VALUE"),
                                "Y".equals(row.getString(4))))
                .stream()
                .collect(Collectors.groupingBy(Parameter::executionId));
    }

    private static Execution bare(ResultSet row) throws SQLException {
        long created = Objects.requireNonNull(BatchTables.millis(row, "CREATE_TIME"));
        return new Execution(
                row.getLong("JOB_EXECUTION_ID"),
                row.getLong("JOB_INSTANCE_ID"),
                row.getString("JOB_NAME"),
                BatchStatus.valueOf(row.getString("STATUS")),
                BatchTables.text(row, "EXIT_CODE"),
                BatchTables.text(row, "EXIT_MESSAGE"),
                created,
                BatchTables.millis(row, "START_TIME"),
                BatchTables.millis(row, "END_TIME"),
                Objects.requireNonNullElse(BatchTables.millis(row, "LAST_UPDATED"), created),
                Map.of(),
                Set.of());
    }

    private static Execution with(Execution bare, List<Parameter> parameters) {
        Map<String, String> values = new HashMap<>();
        parameters.forEach(parameter -> values.put(parameter.name(), parameter.value()));
        return new Execution(
                bare.id(),
                bare.instanceId(),
                bare.jobName(),
                bare.status(),
                bare.exitCode(),
                bare.exitMessage(),
                bare.createTime(),
                bare.startTime(),
                bare.endTime(),
                bare.lastUpdated(),
                Collections.unmodifiableMap(values),
                parameters.stream()
                        .filter(Parameter::identifying)
                        .map(Parameter::name)
                        .collect(Collectors.toUnmodifiableSet()));
    }
}
