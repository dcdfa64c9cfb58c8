package io.clusterboost.steps.internal.changes;

import io.clusterboost.jdbc.internal.dialect.Sql;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the runs of one mark in {@code cb_mark_run}. A run may write its rows over the newer ones of a run beside it, and
 * then be killed. So it enters itself before it writes, and stays until a later run has read behind its last write.
 */
record MarkRuns(Sql sql, String markId) {

    /** The progress of a run that will write no more. */
    private static final long ENDED = -1;

    /**
     * @param horizon whatever has changed since the run read has a stamp from this time on; null is the beginning
     * @param progress changes with each chunk that the run takes or commits
     */
    record Run(String id, @Nullable Long horizon, long progress) {}

    private record Entry(
            String runId,
            @Nullable Long horizon,
            boolean completed,
            @Nullable Long repaired) {}

    void enter(String runId, @Nullable Long horizon) {
        sql.insertIfAbsent(
                "insert into cb_mark_run (mark_id, run_id, horizon, completed) values (?, ?, ?, 0)",
                markId,
                runId,
                horizon);
    }

    /** @param horizon earlier than the one that was entered if rows are to come again */
    void complete(String runId, @Nullable Long horizon) {
        sql.update(
                "update cb_mark_run set completed = 1, horizon = ? where mark_id = ? and run_id = ?",
                horizon,
                markId,
                runId);
    }

    /** The runs that may have written something behind which no completed run has read. */
    List<Run> unrepaired() {
        return sql
                .list(
                        "select run_id, horizon, completed, repaired from cb_mark_run where mark_id = ?",
                        row -> new Entry(
                                row.getString(1),
                                row.getObject(2, Long.class),
                                row.getInt(3) == 1,
                                row.getObject(4, Long.class)),
                        markId)
                .stream()
                .<Run>mapMulti((entry, found) -> {
                    long progress = entry.completed() ? ENDED : progressOf(entry.runId());
                    if (!Objects.equals(entry.repaired(), progress)) {
                        found.accept(new Run(entry.runId(), entry.horizon(), progress));
                    }
                })
                .toList();
    }

    /** A run whose checkpoints are gone can commit nothing. */
    private long progressOf(String runId) {
        return sql.first(
                        "select count(*), sum(token + revision + commit_count) from cb_partition where run_id = ?",
                        row -> row.getLong(1) == 0 ? ENDED : row.getLong(2),
                        runId)
                .orElseThrow();
    }

    /** Notes that a run which began when the other had this progress has read from the other's horizon, and completed. */
    void repaired(String runId, long progress) {
        if (progress == ENDED) {
            sql.update("delete from cb_mark_run where mark_id = ? and run_id = ?", markId, runId);
        } else {
            sql.update("update cb_mark_run set repaired = ? where mark_id = ? and run_id = ?", progress, markId, runId);
        }
    }
}
