package io.clusterboost.steps.internal.reject;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.steps.Reject;
import io.clusterboost.writers.Writers;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;

/**
 * Keeps one run's rejects in {@code cb_reject}, numbered within each partition. A row's values are URL-encoded, since
 * the very reason for a reject may be a character that the database cannot store.
 */
public final class RejectStore {

    private static final int WINDOW_REJECTS = 500;
    private static final int PAGE_ROWS = 2 * WINDOW_REJECTS;

    private record Row(
            String runId,
            int partition,
            long number,
            int member,
            String stage,
            String place,
            String reason,
            String data,
            String values) {}

    private record Numbered(
            long number,
            int member,
            Reject reject,
            @Nullable String values) {}

    /** A partition's rejects from one number through another. */
    private record Window(int partition, long first, long last) {

        Stream<Window> inPieces() {
            return LongStream.iterate(first, from -> from <= last, from -> from + WINDOW_REJECTS)
                    .mapToObj(from -> new Window(partition, from, Math.min(last, from + WINDOW_REJECTS - 1)));
        }
    }

    private final Sql sql;
    private final String runId;

    public RejectStore(Sql sql, String runId) {
        this.sql = sql;
        this.runId = runId;
    }

    public static void deleteOlderThan(Duration age, Sql sql) {
        sql.update("delete from cb_reject where rejected_at < " + sql.dialect().nowMillis() + " - ?", age.toMillis());
    }

    /** Joins the thread's transaction. */
    public void add(int partition, long storedBefore, List<Rejection> rejections) {
        if (rejections.isEmpty()) {
            return;
        }
        Chunk<Row> rows = new Chunk<>();
        long number = storedBefore;
        for (Rejection rejection : rejections) {
            number++;
            int member = 0;
            for (Reject reject : rejection.rows()) {
                rows.add(new Row(
                        runId,
                        partition,
                        number,
                        member,
                        reject.stage().name(),
                        reject.place(),
                        reject.reason(),
                        StoredText.encode(reject.row()),
                        StoredText.encode(rejection.valuesOf(member))));
                member++;
            }
        }
        String insert =
                "insert into cb_reject (run_id, partition_no, reject_no, member_no, stage, place, reason, row_data,"
                        + " row_values, rejected_at) values (?, ?, ?, ?, ?, ?, ?, ?, ?, "
                        + sql.dialect().nowMillis() + ")";
        new Writers(sql.dataSource()).sql(insert, Row.class).write(rows);
    }

    /** How many rejects the run's other partitions have committed. */
    public long countOutside(int partition) {
        return sql.first(
                        "select sum(read_rejects + process_rejects + write_rejects) from cb_partition"
                                + " where run_id = ? and partition_no <> ?",
                        row -> row.getLong(1),
                        runId,
                        partition)
                .orElseThrow();
    }

    public Stream<Reject> all() {
        return numbered().map(Numbered::reject);
    }

    /** What the source made of each rejected row, in a step with a sink. */
    public Stream<Map<String, @Nullable String>> allValues() {
        return numbered().map(row -> StoredText.decode(row.values()));
    }

    /**
     * Fetches page by page, and holds no connection in between. Each query is bounded on both sides, so that it is cheap
     * whatever plan the database picks for a table that has just filled.
     */
    private Stream<Numbered> numbered() {
        List<Window> windows = sql
                .list(
                        "select partition_no, min(reject_no), max(reject_no) from cb_reject where run_id = ?"
                                + " group by partition_no order by partition_no",
                        row -> new Window(row.getInt(1), row.getLong(2), row.getLong(3)),
                        runId)
                .stream()
                .flatMap(Window::inPieces)
                .toList();
        return windows.stream().flatMap(this::within);
    }

    /** A window takes several pages only where its rejects are groups. */
    private Stream<Numbered> within(Window window) {
        return Stream.iterate(page(window, window.first(), 0), page -> !page.isEmpty(), page -> {
                    Numbered last = page.get(page.size() - 1);
                    return page.size() < PAGE_ROWS ? List.of() : page(window, last.number(), last.member() + 1);
                })
                .flatMap(List::stream);
    }

    private List<Numbered> page(Window window, long fromNumber, int fromMember) {
        return sql.list(
                "select reject_no, member_no, stage, place, reason, row_data, row_values from cb_reject"
                        + " where run_id = ? and partition_no = ? and reject_no between ? and ?"
                        + " and (reject_no > ? or member_no >= ?) order by reject_no, member_no"
                        + sql.dialect().slice(0, PAGE_ROWS),
                RejectStore::read,
                runId,
                window.partition(),
                fromNumber,
                window.last(),
                fromNumber,
                fromMember);
    }

    private static Numbered read(ResultSet row) throws SQLException {
        Reject reject = new Reject(
                Reject.Stage.valueOf(row.getString(3)),
                row.getString(4),
                Objects.requireNonNullElse(row.getString(5), ""),
                StoredText.decode(row.getString(6)));
        return new Numbered(row.getLong(1), row.getInt(2), reject, row.getString(7));
    }
}
