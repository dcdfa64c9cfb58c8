package io.clusterboost.steps.internal.partition;

import io.clusterboost.jdbc.internal.connections.RowLocks;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.readers.Plan;
import io.clusterboost.steps.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Keeps one row per run of a step in {@code cb_step_run}: its plan, and the step execution that is in charge. */
public final class RunStore {

    /** The part of a plan that is not in the partitions. */
    public record StoredPlan(String settings, long size, PlanFacts facts) {

        public boolean isPublished() {
            return facts.find(PUBLISHED).isPresent();
        }
    }

    public record Run(String id, long epoch) {}

    /**
     * Release 0.1.0 takes a run with no {@code plan_size} for one with no plan, and neither works on it nor restarts it.
     * It could not keep to the terms, so the size is among the facts.
     */
    private static final String SIZE = "size";

    private static final String PUBLISHED = "published";

    private final Sql sql;
    private final RowLocks locks;

    public RunStore(Sql sql) {
        this.sql = sql;
        this.locks = new RowLocks(sql, "cb_step_run", "run_id = ?");
    }

    public void create(String runId, String jobName, String stepName, long epoch) {
        sql.insertIfAbsent(
                "insert into cb_step_run (run_id, job_name, step_name, epoch, revision, session_id)"
                        + " values (?, ?, ?, ?, 0, 0)",
                runId,
                jobName,
                stepName,
                epoch);
    }

    /**
     * Puts this epoch in charge, unless a later one is. An earlier one's plan is then either stored or never will be.
     */
    public void take(String runId, long epoch) {
        sql.first(
                        "select revision from cb_step_run where run_id = ? and epoch <= ?",
                        row -> row.getLong(1),
                        runId,
                        epoch)
                .ifPresent(revision -> locks.endHolder(revision, runId));
        sql.withTimeout(Duration.ofSeconds(1))
                .update(
                        "update cb_step_run set epoch = ?, " + locks.mark() + " where run_id = ? and epoch <= ?",
                        epoch,
                        runId,
                        epoch);
    }

    /** Stores the plan and its partitions together, if this epoch is in charge and there is no plan yet. */
    public boolean store(String runId, long epoch, Plan plan, PlanFacts facts, PartitionStore partitions) {
        return partitions.inTransaction(() -> {
            boolean first = sql.update(
                            "update cb_step_run set plan_settings = ?, plan_facts = ?, " + locks.mark()
                                    + " where run_id = ? and epoch = ? and plan_size is null and plan_facts is null",
                            plan.settings(),
                            facts.with(SIZE, Long.toString(plan.size())).encode(),
                            runId,
                            epoch)
                    == 1;
            for (int index = 0; first && index < plan.ranges().size(); index++) {
                partitions.add(Partition.planned(index + 1, epoch, plan.ranges().get(index)));
            }
            return first;
        });
    }

    public Optional<StoredPlan> plan(String runId) {
        return sql.first(
                "select plan_settings, plan_size, plan_facts from cb_step_run"
                        + " where run_id = ? and (plan_size is not null or plan_facts is not null)",
                row -> {
                    // Oracle stores empty text as null.
                    String settings = Objects.requireNonNullElse(row.getString(1), "");
                    long size = row.getLong(2);
                    PlanFacts facts = PlanFacts.decode(row.getString(3));
                    return new StoredPlan(
                            settings, facts.find(SIZE).map(Long::valueOf).orElse(size), facts);
                },
                runId);
    }

    /** False if this epoch is no longer in charge. */
    public boolean replaceFacts(String runId, long epoch, PlanFacts facts) {
        return sql.update(
                        "update cb_step_run set plan_facts = ? where run_id = ? and epoch = ?",
                        facts.encode(),
                        runId,
                        epoch)
                == 1;
    }

    public boolean isInCharge(String runId, long epoch) {
        return sql.first("select 1 from cb_step_run where run_id = ? and epoch = ?", row -> true, runId, epoch)
                .isPresent();
    }

    /** False if this epoch is no longer in charge. In a transaction it then stays in charge to the end. */
    public boolean hold(String runId, long epoch) {
        return sql.update("update cb_step_run set " + locks.mark() + " where run_id = ? and epoch = ?", runId, epoch)
                == 1;
    }

    public boolean isTakenOver(String runId, long epoch) {
        return sql.first("select 1 from cb_step_run where run_id = ? and epoch > ?", row -> true, runId, epoch)
                .isPresent();
    }

    /** Call while holding the run. False if it was published before. */
    public boolean markPublished(String runId, long epoch) {
        StoredPlan plan = plan(runId).orElseThrow();
        return !plan.isPublished() && replaceFacts(runId, epoch, plan.facts().with(PUBLISHED, "true"));
    }

    /** Gives facts to a plan that has none. */
    public void offerFacts(String runId, PlanFacts facts) {
        sql.update(
                "update cb_step_run set plan_facts = ? where run_id = ? and plan_facts is null", facts.encode(), runId);
    }

    /** False if there is no such run. */
    public boolean limit(String runId, Limits limits) {
        return impatient()
                        .update("update cb_step_run set limits = ? where run_id = ?", LimitsText.encode(limits), runId)
                == 1;
    }

    /** Empty unless someone has replaced the job's own. */
    public Optional<Limits> limits(String runId) {
        return sql.first(
                "select limits from cb_step_run where run_id = ? and limits is not null",
                row -> LimitsText.decode(row.getString(1)),
                runId);
    }

    public List<Run> all() {
        return sql.list("select run_id, epoch from cb_step_run", row -> new Run(row.getString(1), row.getLong(2)));
    }

    /** Leaves the run's own row, as a reminder of what may be left elsewhere. */
    public void deleteCheckpoints(String runId) {
        new PieceStore(impatient(), runId).delete();
        impatient().update("delete from cb_partition where run_id = ?", runId);
    }

    public void delete(String runId) {
        deleteCheckpoints(runId);
        impatient().update("delete from cb_step_run where run_id = ?", runId);
    }

    private Sql impatient() {
        return sql.withTimeout(Duration.ofSeconds(5));
    }
}
