package io.clusterboost.steps.internal.changes;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.steps.Marks;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the marks in {@code cb_mark}. Each change raises a mark's revision. */
public record MarkStore(Sql sql) {

    record Stored(long revision, Horizon horizon) {}

    Stored findOrCreate(String id, String jobName, String stepName, String source) {
        if (find(id).isEmpty()) {
            sql.insertIfAbsent(
                    "insert into cb_mark (mark_id, job_name, step_name, source_name, revision) values (?, ?, ?, ?, 0)",
                    id,
                    jobName,
                    stepName,
                    source);
        }
        return find(id).orElseThrow();
    }

    private Optional<Stored> find(String id) {
        return sql.first(
                "select revision, marked_at, waiting from cb_mark where mark_id = ?",
                row -> new Stored(
                        row.getLong(1),
                        Horizon.of(row.getObject(2, Long.class), Objects.requireNonNullElse(row.getString(3), ""))),
                id);
    }

    /** False if the mark has been changed since it had this revision. */
    boolean move(String id, long revision, Horizon to) {
        return sql.update(
                        "update cb_mark set marked_at = ?, waiting = ?, revision = revision + 1 where mark_id = ? and revision = ?",
                        to.markMillis(),
                        to.waitingText(),
                        id,
                        revision)
                == 1;
    }

    /** Leaves a mark that is earlier as it is, but no run that has begun can move it on. Null is the beginning. */
    public void setBack(String id, @Nullable Instant time) {
        for (Optional<Stored> stored = find(id); stored.isPresent(); stored = find(id)) {
            Instant mark = stored.get().horizon().mark();
            if (move(
                    id,
                    stored.get().revision(),
                    new Horizon(mark == null || (time != null && time.isAfter(mark)) ? mark : time, List.of()))) {
                return;
            }
        }
    }

    public List<Marks.Mark> all() {
        return sql.list(
                "select mark_id, job_name, step_name, source_name, marked_at from cb_mark order by job_name, step_name, mark_id",
                row -> new Marks.Mark(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        Horizon.of(row.getObject(5, Long.class), "").mark()));
    }
}
