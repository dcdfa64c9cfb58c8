package io.clusterboost.failover;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.failover.app.Pace;
import io.clusterboost.test.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.springframework.batch.core.BatchStatus;
import org.springframework.jdbc.BadSqlGrammarException;

/** One job instance with a target table of its own, steered and watched from outside the nodes. */
final class Run {

    /** A run is known by its table, which is one of its job's parameters. */
    private static final String OF_THIS_RUN =
            "JOB_EXECUTION_ID in (select JOB_EXECUTION_ID from BATCH_JOB_EXECUTION_PARAMS where PARAMETER_VALUE = ?)";

    private final Databases databases;
    private final String table;
    private final long rows;
    private final Path gates;
    private final boolean exports;
    private final String startCommand;

    Run(Databases databases, Path folder, String job, long rows, String... parameters) {
        this.databases = databases;
        this.table = databases.createTarget();
        this.rows = rows;
        this.exports = job.equals("export");
        this.gates = folder.resolve("gates").resolve(table);
        this.startCommand = "start %s table=%s rows=%d gates=%s %s"
                .formatted(job, table, rows, URLEncoder.encode(gates.toString(), UTF_8), String.join(" ", parameters))
                .strip();
    }

    String table() {
        return table;
    }

    String startCommand() {
        return startCommand;
    }

    Request startOn(Node manager) {
        return Request.send(manager, startCommand);
    }

    /** Has a node stop, restart or abandon the last execution. */
    Request operate(Node node, String operation) {
        return Request.send(node, operation + " " + last().orElseThrow().id());
    }

    /** Keeps every worker inside its current chunk, until {@link #release}. */
    void hold() {
        createGate(Pace.HOLD);
    }

    void release() {
        try {
            Files.deleteIfExists(gates.resolve(Pace.HOLD));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** From now on no row waits or fails. */
    void hurry() {
        createGate(Pace.HURRY);
        release();
    }

    void createFolder() {
        createGate("created");
    }

    private void createGate(String name) {
        try {
            Files.writeString(Files.createDirectories(gates).resolve(name), "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Oldest first. */
    List<Execution> executions() {
        return databases
                .inRepository()
                .sql("select JOB_EXECUTION_ID as id, STATUS, EXIT_MESSAGE as message from BATCH_JOB_EXECUTION where "
                        + OF_THIS_RUN + " order by id")
                .param(table)
                .query(Execution.class)
                .list();
    }

    List<BatchStatus> statuses() {
        return executions().stream().map(Execution::status).toList();
    }

    Optional<Execution> last() {
        return executions().stream().reduce((older, newer) -> newer);
    }

    boolean is(BatchStatus status) {
        return last().filter(execution -> execution.status() == status).isPresent();
    }

    /** Whether the job has failed because it kept losing its snapshot, or one of its partitions its node. */
    boolean isGivenUp() {
        return last().filter(execution -> execution.status() == BatchStatus.FAILED)
                .map(Execution::message)
                .filter(message -> message.contains("without progress") || message.contains("has lost its snapshot"))
                .isPresent();
    }

    Execution await(BatchStatus status) {
        Await.that(table + " to be " + status)
                .until(this::statuses, all -> !all.isEmpty() && all.get(all.size() - 1) == status);
        return last().orElseThrow();
    }

    /** The statuses of one step's executions, oldest first. */
    List<BatchStatus> stepStatuses(String namePattern) {
        return databases
                .inRepository()
                .sql("select STATUS from BATCH_STEP_EXECUTION where STEP_NAME like ? and " + OF_THIS_RUN
                        + " order by STEP_EXECUTION_ID")
                .params(namePattern, table)
                .query((row, number) -> BatchStatus.valueOf(row.getString(1)))
                .list();
    }

    /** Empty before the step has planned, and again once the completed job is cleaned up. */
    Progress progress() {
        List<Long> steps = databases
                .inRepository()
                .sql("select STEP_EXECUTION_ID from BATCH_STEP_EXECUTION where " + OF_THIS_RUN)
                .param(table)
                .query((row, number) -> row.getLong(1))
                .list();
        return new Progress(steps.isEmpty() ? List.of() : partitionsOf(steps));
    }

    private List<Progress.Partition> partitionsOf(List<Long> steps) {
        try {
            return (exports ? databases.inRepository() : databases.inTarget())
                    .sql("select state, epoch, owner_node, read_count, suspect_until, node_counts"
                            + " from cb_partition where epoch in (:steps)")
                    .param("steps", steps)
                    .query(Progress.Partition.class)
                    .list();
        } catch (BadSqlGrammarException tableNotCreatedYet) {
            // The first step in a database creates it, a moment after its execution has begun.
            return List.of();
        }
    }

    /** The id of the run that the newest execution of an export works on, which changes when that starts over. */
    String currentRun() {
        return databases
                .inRepository()
                .sql("select distinct run_id from cb_partition where state = 'RUNNING' and epoch ="
                        + " (select max(STEP_EXECUTION_ID) from BATCH_STEP_EXECUTION where " + OF_THIS_RUN + ")")
                .param(table)
                .query(String.class)
                .optional()
                .orElse("");
    }

    /** Waits until each node has committed a further chunk, and holds a partition. */
    void awaitWorkBy(List<Node> nodes) {
        awaitWorkBy(nodes, progress());
    }

    void awaitWorkBy(List<Node> nodes, Progress before) {
        Await.that("work by " + nodes)
                .until(
                        this::progress,
                        now -> nodes.stream()
                                .map(Node::name)
                                .allMatch(node -> now.rowsBy(node) > before.rowsBy(node) && now.anyHeldBy(node)));
    }

    /** Waits until the node holds no partition, and another chunk is committed after that. */
    void awaitTakeoverFrom(Node lost) {
        awaitMoreThan(Await.that("a takeover from " + lost).until(this::progress, now -> !now.anyHeldBy(lost.name())));
    }

    /** Waits until a later execution has taken every unfinished partition, and has committed a chunk. */
    void awaitResumeAfter(Progress before) {
        awaitMoreThan(Await.that("a new execution").until(this::progress, now -> now.epoch() > before.epoch()));
    }

    void awaitMoreThan(Progress before) {
        Await.that("more than " + before.rows() + " rows").until(this::progress, now -> now.rows() > before.rows());
    }

    /** Lets the job run to its end at full speed. */
    Comparison finish() {
        hurry();
        await(BatchStatus.COMPLETED);
        return compare();
    }

    Comparison compare() {
        return exports ? Ledger.compare(gates.resolveSibling(table + ".csv")) : databases.compare(table, rows);
    }

    /** The node that owns the job now. */
    Node managerAmong(List<Node> nodes) {
        String name = databases
                .inRepository()
                .sql("select node_name from cb_job_owner where job_execution_id = ?")
                .param(last().orElseThrow().id())
                .query(String.class)
                .single();
        return nodes.stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(name + " is not among " + nodes));
    }

    @Override
    public String toString() {
        return table + " " + executions() + " " + progress();
    }
}
