package io.clusterboost.writers.internal.replace;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.DigestUtils;

/**
 * Keeps in {@code cb_replacement} when the run began that last replaced each part of a table. One more row for each table
 * is the lock under which runs publish one after another.
 */
record ReplaceHistory(ReplacedTable table) {

    private static final String LOCK = "lock";

    private record Newer(String filter, List<@Nullable Object> values) {}

    /** Call outside the publication's transaction. */
    void prepare() {
        if (table.sql
                .first("select 1 from cb_replacement where table_id = ? and part_id = ?", row -> true, tableId(), LOCK)
                .isEmpty()) {
            table.sql.insertIfAbsent(
                    "insert into cb_replacement (table_id, part_id, began) values (?, ?, 0)", tableId(), LOCK);
        }
    }

    void lock() {
        int locked = table.sql.update(
                "update cb_replacement set began = began - 1 where table_id = ? and part_id = ?", tableId(), LOCK);
        Assert.state(locked == 1, "A row of cb_replacement was deleted while the step ran. Restart the job.");
    }

    void refuseIfOvertaken(Instant began) {
        List<Newer> newer = table.sql.list(
                table.rules.current(
                        "select filter_id, filter_values from cb_replacement where table_id = ? and began > ?"),
                row -> new Newer(row.getString(1), StagedRun.<@Nullable Object>decode(row.getBytes(2))),
                tableId(),
                began.toEpochMilli());
        if (newer.stream().anyMatch(this::mayOverlap)) {
            throw new BadDataException(
                    ("Nothing in %s was replaced, since a run that began later has replaced it, or a part"
                                    + " that may overlap. Abandon this run, and start a new one if its input is the right one.")
                            .formatted(table.name()));
        }
    }

    /** No SQL that a table holds is ever run, so only the same filter with other values can be told apart. */
    private boolean mayOverlap(Newer newer) {
        Condition own = table.options.filter();
        Condition other = new Condition(own.text(), newer.values());
        return !newer.filter().equals(filterId()) || other.equals(own) || table.count(own.and(other)) > 0;
    }

    void record(Instant began) {
        byte[] values = StagedRun.encode(table.options.filter().values());
        String part = idOf(filterId() + DigestUtils.md5DigestAsHex(values));
        if (table.options.isFiltered()) {
            table.sql.update("delete from cb_replacement where table_id = ? and part_id = ?", tableId(), part);
        } else {
            table.sql.update("delete from cb_replacement where table_id = ? and part_id <> ?", tableId(), LOCK);
        }
        table.sql.update(
                "insert into cb_replacement (table_id, part_id, began, filter_id, filter_values) values (?, ?, ?, ?, ?)",
                tableId(),
                part,
                began.toEpochMilli(),
                filterId(),
                values);
    }

    private String tableId() {
        return idOf(table.sqlName());
    }

    private String filterId() {
        return idOf(table.options.filter().text());
    }

    private static String idOf(String text) {
        return DigestUtils.md5DigestAsHex(text.getBytes(UTF_8));
    }
}
