package io.clusterboost.steps.internal.event;

import io.clusterboost.jdbc.internal.dialect.Reads;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps a run's events in {@code cb_event}, from the commit of their chunk until they are delivered. Thread-safe. */
public record EventStore(Sql sql, String runId) {

    private static final String INSERT =
            "insert into cb_event (run_id, event_no, event_key, content) values (?, ?, ?, ?)";
    private static final int DELETED_AT_ONCE = 1000;

    /** An event, whose number is above 0 and unique within the run. */
    public record Stored(long number, String key, ByteBuffer content) {}

    /** Call before the first {@link #takeNumbers}. */
    public void beginOrder() {
        if (lastNumber().isEmpty()) {
            sql.insertIfAbsent("insert into cb_event_order (run_id, last_no) values (?, 0)", runId);
        }
    }

    /**
     * Returns the number that comes before this many new ones. The counter stays locked until the thread's transaction
     * ends, so numbers follow the order of commits.
     */
    long takeNumbers(int count) {
        sql.update("update cb_event_order set last_no = last_no + ? where run_id = ?", count, runId);
        return lastNumber().orElseThrow() - count;
    }

    private Optional<Long> lastNumber() {
        return sql.first("select last_no from cb_event_order where run_id = ?", row -> row.getLong(1), runId);
    }

    /** Numbers the events, by key, from after this number on. Joins the thread's transaction. */
    void add(long after, List<Map.Entry<String, byte[]>> events) {
        sql.connected(INSERT, connection -> {
            try (PreparedStatement insert = connection.prepareStatement(INSERT)) {
                long number = after;
                for (Map.Entry<String, byte[]> event : events) {
                    insert.setString(1, runId);
                    insert.setLong(2, ++number);
                    insert.setString(3, event.getKey());
                    insert.setBytes(4, event.getValue());
                    insert.addBatch();
                }
                return insert.executeBatch();
            }
        });
    }

    public List<Stored> after(long number, int most) {
        Reads.Page page = sql.dialect()
                .reads()
                .page(
                        "select event_no, event_key, content from cb_event where run_id = ? and event_no > ? order by event_no",
                        " order by event_no",
                        0,
                        most);
        return sql.list(
                page.sql(),
                row -> new Stored(row.getLong(1), row.getString(2), ByteBuffer.wrap(row.getBytes(3))),
                Stream.concat(Stream.of(runId, number), page.values().stream()).toArray());
    }

    /** Takes keys by number. A number alone may have gone to another event, if the database has lost a commit. */
    public void remove(Map<Long, String> events) {
        List<Long> numbers = List.copyOf(events.keySet());
        for (int from = 0; from < numbers.size(); from += DELETED_AT_ONCE) {
            List<Long> some = numbers.subList(from, Math.min(numbers.size(), from + DELETED_AT_ONCE));
            sql.update(
                    "delete from cb_event where run_id = ? and event_no in (%s) and event_key in (%s)"
                            .formatted(
                                    some.stream().map(String::valueOf).collect(Collectors.joining(", ")),
                                    String.join(", ", Collections.nCopies(some.size(), "?"))),
                    Stream.concat(Stream.of(runId), some.stream().map(events::get))
                            .toArray());
        }
    }

    public long count() {
        return sql.first("select count(*) from cb_event where run_id = ?", row -> row.getLong(1), runId)
                .orElseThrow();
    }

    /**
     * Removes what is left of a run that is over, unless events wait to be delivered.
     *
     * @param replaced whether a new plan has taken the run's place, so that its rows never showed
     */
    public boolean clear(boolean replaced) {
        for (List<Stored> left = after(0, 1); !left.isEmpty(); left = after(0, 1)) {
            if (!replaced) {
                return false;
            }
            sql.update(
                    "delete from cb_event where run_id = ? and event_no < ?",
                    runId,
                    left.get(0).number() + DELETED_AT_ONCE);
        }
        sql.update("delete from cb_event_order where run_id = ?", runId);
        return true;
    }
}
