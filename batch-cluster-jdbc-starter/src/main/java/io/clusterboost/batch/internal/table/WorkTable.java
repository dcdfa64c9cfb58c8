package io.clusterboost.batch.internal.table;

import io.clusterboost.batch.internal.work.Work;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jdbc.internal.schema.Schema;
import io.clusterboost.steps.internal.cluster.Outcome;
import io.clusterboost.steps.spi.Assignment;
import io.clusterboost.steps.spi.Directive;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@code cb_work}, which stands beside {@code cb_node}. A manager inserts a row, changes its directive and
 * deletes it. The node that it names takes it and writes the answer. The one race, between taking and withdrawing, is
 * decided by the column {@code taken}. Every statement commits by itself, and is safe to repeat. Thread-safe.
 */
final class WorkTable {

    static final Schema SCHEMA =
            new Schema("io/clusterboost/batch/work", "batch-cluster-jdbc", 1, List.of("""
            create table cb_work (
              work_id varchar(36) not null primary key,
              manager_id varchar(36) not null,
              node_id varchar(36) not null,
              kind varchar(10) not null,
              job_name {name} not null,
              step_name {name} not null,
              required_version {name},
              step_execution_id {long} not null,
              owner_key {name},
              token varchar(36) not null,
              trace_ids {text},
              revision {long} not null,
              workers int not null,
              rows_per_second double precision not null,
              splits {text},
              stopping int not null,
              taken int not null,
              slots int not null,
              outcome {text}
            )"""), List.of());

    private static final String CREW = "crew";
    private static final String PARTITION = "partition";
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

    private final Sql sql;

    WorkTable(DataSource dataSource) {
        this.sql = new Sql(dataSource);
    }

    /** What the node has asked of others, and what they ask of it. */
    List<WorkRow> concerning(String nodeId) {
        return sql.list("select * from cb_work where manager_id = ? or node_id = ?", WorkTable::read, nodeId, nodeId);
    }

    void offer(String id, String managerId, String nodeId, Work work, Map<String, String> trace, Directive first) {
        List<@Nullable Object> values = new ArrayList<>(List.of(id, managerId, nodeId));
        values.addAll(columnsOf(work));
        values.add(trace.isEmpty() ? null : Fields.write(trace));
        values.add(first.workers());
        values.add(first.rowsPerSecond());
        sql.insertIfAbsent(
                "insert into cb_work (work_id, manager_id, node_id, kind, job_name, step_name, required_version,"
                        + " step_execution_id, owner_key, token, trace_ids, workers, rows_per_second, revision,"
                        + " stopping, taken, slots) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, 0)",
                values.toArray());
    }

    void direct(String id, long revision, Directive directive) {
        sql.update(
                "update cb_work set revision = ?, workers = ?, rows_per_second = ?, splits = ?, stopping = ?"
                        + " where work_id = ? and revision < ?",
                revision,
                directive.workers(),
                directive.rowsPerSecond(),
                directive.split().toString(),
                directive.stop() ? 1 : 0,
                id,
                revision);
    }

    /** False if the node has taken the work. */
    boolean withdraw(String id) {
        return sql.update("delete from cb_work where work_id = ? and taken = 0", id) == 1;
    }

    /** False if the manager has withdrawn the work. */
    boolean take(String id) {
        return sql.update("update cb_work set taken = 1 where work_id = ?", id) == 1;
    }

    void ready(String id, int slots) {
        sql.update("update cb_work set slots = ? where work_id = ?", slots, id);
    }

    void end(String id, Outcome outcome) {
        sql.update("update cb_work set outcome = ? where work_id = ?", Fields.write(fieldsOf(outcome)), id);
    }

    void delete(String id) {
        sql.update("delete from cb_work where work_id = ?", id);
    }

    /** Removes what is left where a manager and its worker have both died. */
    void purge() {
        sql.update("delete from cb_work where manager_id not in (select node_id from cb_node where dead = 0)");
    }

    /** The token is the one under which the node writes: a crew's id, or the manager's claim on the job. */
    private static List<@Nullable Object> columnsOf(Work work) {
        if (work instanceof Work.StockPartition stock) {
            return Arrays.<@Nullable Object>asList(
                    PARTITION,
                    stock.jobName(),
                    stock.workerStep(),
                    stock.requiredVersion(),
                    stock.stepExecutionId(),
                    stock.ownerKey(),
                    stock.token());
        }
        Work.ParallelCrew crew = (Work.ParallelCrew) work;
        Assignment assignment = crew.assignment();
        return Arrays.<@Nullable Object>asList(
                CREW,
                assignment.jobName(),
                assignment.stepName(),
                crew.requiredVersion(),
                assignment.stepExecutionId(),
                null,
                assignment.crewId());
    }

    private static WorkRow read(ResultSet row) throws SQLException {
        Directive directive = new Directive(
                row.getInt("workers"),
                row.getDouble("rows_per_second"),
                NUMBER.matcher(Objects.requireNonNullElse(row.getString("splits"), ""))
                        .results()
                        .map(number -> Integer.valueOf(number.group()))
                        .toList(),
                row.getInt("stopping") != 0);
        String outcome = row.getString("outcome");
        return new WorkRow(
                row.getString("work_id"),
                row.getString("manager_id"),
                row.getString("node_id"),
                workOf(row, directive),
                Fields.read(row.getString("trace_ids")),
                row.getLong("revision"),
                directive,
                row.getInt("taken") != 0,
                row.getInt("slots"),
                outcome == null ? null : outcomeOf(Fields.read(outcome)));
    }

    private static @Nullable Work workOf(ResultSet row, Directive directive) throws SQLException {
        String job = row.getString("job_name");
        String step = row.getString("step_name");
        String version = row.getString("required_version");
        long execution = row.getLong("step_execution_id");
        String token = row.getString("token");
        return switch (row.getString("kind")) {
            case CREW -> new Work.ParallelCrew(new Assignment(token, job, step, execution, directive), version);
            case PARTITION -> new Work.StockPartition(job, step, version, execution, row.getString("owner_key"), token);
            default -> null;
        };
    }

    private static Map<String, String> fieldsOf(Outcome outcome) {
        if (outcome instanceof Outcome.Refused refused) {
            return Map.of("refusal", refused.reason(), "byChoice", String.valueOf(refused.byChoice()));
        }
        if (outcome instanceof Outcome.OutOfOrder order) {
            return Map.of(
                    "order", order.reason(), "table", order.table(), "ownSource", String.valueOf(order.ownSource()));
        }
        if (outcome instanceof Outcome.SnapshotLost lost) {
            return Map.of("snapshotLost", lost.reason());
        }
        return outcome instanceof Outcome.Failed failed
                ? WorkerException.describe(failed.cause())
                : Map.of("stopped", "true");
    }

    private static Outcome outcomeOf(Map<String, String> fields) {
        String refusal = fields.get("refusal");
        if (refusal != null) {
            return new Outcome.Refused(refusal, Boolean.parseBoolean(fields.get("byChoice")));
        }
        String order = fields.get("order");
        if (order != null) {
            return new Outcome.OutOfOrder(
                    order, fields.getOrDefault("table", ""), Boolean.parseBoolean(fields.get("ownSource")));
        }
        String snapshotLost = fields.get("snapshotLost");
        if (snapshotLost != null) {
            return new Outcome.SnapshotLost(snapshotLost);
        }
        return fields.containsKey("stopped") ? new Outcome.Stopped() : new Outcome.Failed(WorkerException.from(fields));
    }
}
