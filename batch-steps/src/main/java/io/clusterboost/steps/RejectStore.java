package io.clusterboost.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.Sql;
import io.clusterboost.writers.Writers;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.util.StringUtils;

/**
 * Keeps one run's rejects in {@code cb_reject}, numbered within each partition. A row's values are URL-encoded, since
 * the very reason for a reject may be a character that the database cannot store.
 */
final class RejectStore {

    private static final int PAGE_ROWS = 500;

    private record Row(
            String runId, int partition, long number, String stage, String place, String reason, String data) {}

    private record Numbered(int partition, long number, Reject reject) {}

    private final Sql sql;
    private final String runId;

    RejectStore(Sql sql, String runId) {
        this.sql = sql;
        this.runId = runId;
    }

    static void deleteOlderThan(Duration age, Sql sql) {
        sql.update("delete from cb_reject where rejected_at < " + sql.dialect().nowMillis() + " - ?", age.toMillis());
    }

    /** Joins the thread's transaction. */
    void add(int partition, long storedBefore, List<Reject> rejects) {
        if (rejects.isEmpty()) {
            return;
        }
        Chunk<Row> rows = new Chunk<>();
        for (Reject reject : rejects) {
            long number = storedBefore + rows.size() + 1;
            rows.add(new Row(
                    runId,
                    partition,
                    number,
                    reject.stage().name(),
                    reject.place(),
                    reject.reason(),
                    encode(reject.row())));
        }
        String insert =
                "insert into cb_reject (run_id, partition_no, reject_no, stage, place, reason, row_data, rejected_at)"
                        + " values (?, ?, ?, ?, ?, ?, ?, " + sql.dialect().nowMillis() + ")";
        new Writers(sql.dataSource()).sql(insert, Row.class).write(rows);
    }

    /** How many rejects the run's other partitions have committed. */
    long countOutside(int partition) {
        return sql.first(
                        "select sum(read_rejects + process_rejects + write_rejects) from cb_partition"
                                + " where run_id = ? and partition_no <> ?",
                        row -> row.getLong(1),
                        runId,
                        partition)
                .orElseThrow();
    }

    /** Fetches page by page, and holds no connection in between. */
    Stream<Reject> all() {
        return Stream.iterate(after(0, 0), page -> !page.isEmpty(), page -> {
                    Numbered last = page.get(page.size() - 1);
                    return after(last.partition(), last.number());
                })
                .flatMap(List::stream)
                .map(Numbered::reject);
    }

    private List<Numbered> after(int partition, long number) {
        return sql.list(
                "select partition_no, reject_no, stage, place, reason, row_data from cb_reject"
                        + " where run_id = ? and partition_no >= ? and (partition_no > ? or reject_no > ?)"
                        + " order by partition_no, reject_no" + sql.dialect().slice(0, PAGE_ROWS),
                RejectStore::read,
                runId,
                partition,
                partition,
                number);
    }

    private static Numbered read(ResultSet row) throws SQLException {
        Reject reject = new Reject(
                Reject.Stage.valueOf(row.getString(3)),
                row.getString(4),
                Objects.requireNonNullElse(row.getString(5), ""),
                decode(row.getString(6)));
        return new Numbered(row.getInt(1), row.getLong(2), reject);
    }

    private static String encode(Map<String, @Nullable String> row) {
        StringJoiner text = new StringJoiner("&");
        row.forEach((name, value) -> text.add(
                URLEncoder.encode(name, UTF_8) + (value == null ? "" : "=" + URLEncoder.encode(value, UTF_8))));
        return text.toString();
    }

    private static Map<String, @Nullable String> decode(@Nullable String text) {
        Map<String, @Nullable String> row = new LinkedHashMap<>();
        for (String pair : StringUtils.tokenizeToStringArray(text, "&")) {
            String[] parts = pair.split("=", 2);
            row.put(URLDecoder.decode(parts[0], UTF_8), parts.length == 1 ? null : URLDecoder.decode(parts[1], UTF_8));
        }
        return Collections.unmodifiableMap(row);
    }
}
