package io.clusterboost.writers.internal.replace;

import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.dialect.Replacing;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.writers.Publication;
import io.clusterboost.writers.internal.values.ColumnConversion;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one transaction that makes a table equal to what a run has staged.
 *
 * @param keysAsRead whether a reject's key in the input is known to be its key in the table
 */
record Switchover(ReplacedTable table, Publication publication, Difference difference, boolean keysAsRead) {

    /** Returns the counts, for the report. */
    String run() throws Exception {
        ReplaceHistory history = new ReplaceHistory(table);
        history.lock();
        history.refuseIfOvertaken(publication.began());
        List<List<@Nullable Object>> rejected =
                publication.rejectedRows().map(this::keyOfReject).toList();
        Difference.Sizes sizes = difference.compare(rejected);
        check(sizes, rejected.size());

        // A new row may need a unique value that a missing one gives up, but a missing parent must lose its children
        // first.
        boolean tree = table.target.dialect().constraints().refersToItself(table.sql, table.target.table());
        long inserted = tree ? difference.insertNew() : 0;
        long deleted = tree ? 0 : deleteMissing(sizes);
        long updated = difference.updateChanged();
        inserted += tree ? 0 : difference.insertNew();
        deleted += tree ? deleteMissing(sizes) : 0;

        if (table.options.isFiltered() && table.count(table.options.filter()) < sizes.staged() + sizes.spared()) {
            throw refusal(
                    "some rows would end up outside the part that is replaced. Give the items the filter's columns.");
        }
        history.refuseIfOvertaken(publication.began());
        history.record(publication.began());
        return String.format(
                Locale.ROOT,
                "%,d inserted, %,d updated, %,d deleted, %,d unchanged",
                inserted,
                updated,
                deleted,
                sizes.staged() - inserted - updated);
    }

    private void check(Difference.Sizes sizes, int rejects) {
        if (sizes.staged() != publication.rows()) {
            throw refusal("the run staged %d rows and %d are there. Abandon it, and start a new run."
                    .formatted(publication.rows(), sizes.staged()));
        }
        if (!keysAsRead && sizes.missing() > 0 && sizes.spared() < rejects) {
            throw refusal(
                    "a row that looks missing may be a rejected one whose key the step's stages would have changed."
                            + " If they keep the input's keys, add keysAsInInput(), and restart.");
        }
        if (sizes.missing() * 2 > sizes.covered() && !table.options.allows(ReplaceOptions.Allowance.SHRINKING)) {
            throw refusal(
                    "that would remove %d of the %d rows that it covers. If the input is complete, add allowShrinking(), or shrink=true for cluster-load, and restart."
                            .formatted(sizes.missing(), sizes.covered()));
        }
    }

    private List<@Nullable Object> keyOfReject(Map<String, @Nullable String> row) {
        List<String> names = List.copyOf(row.keySet());
        List<@Nullable Object> key = new ArrayList<>();
        for (TableColumn column : table.key) {
            int at = ColumnNames.indexOf(column.name(), names);
            String text = at < 0 ? null : row.get(names.get(at));
            if (text == null || text.isBlank()) {
                throw unreadable(column);
            }
            try {
                key.add(
                        column.javaType() == byte[].class
                                ? HexFormat.of().parseHex(text)
                                : new ColumnConversion(column, table.target.dialect()).apply(text));
            } catch (BadDataException | IllegalArgumentException misfit) {
                throw unreadable(column);
            }
        }
        return key;
    }

    private BadDataException unreadable(TableColumn column) {
        return refusal(
                "the " + column.name() + " of a rejected row cannot be read, and its row would be deleted as missing."
                        + " Correct the input, and run it again.");
    }

    private long deleteMissing(Difference.Sizes sizes) {
        if (sizes.missing() == 0) {
            return 0;
        }
        List<Condition> missing = difference.missing();
        if (!table.options.allows(ReplaceOptions.Allowance.CASCADE)) {
            table.rules
                    .cascadesFrom(table.sql, table.target.table())
                    .forEach(cascade -> refuseIfUsed(cascade, missing));
        }
        missing.forEach(
                rows -> table.update("delete from " + table.sqlName() + " where " + rows.text(), rows.values()));
        return sizes.missing();
    }

    /** A child in the same table does no harm if it is missing too. */
    private void refuseIfUsed(Replacing.Cascade cascade, List<Condition> missing) {
        String join = IntStream.range(0, cascade.columns().size())
                .mapToObj(at -> "cb_child." + cascade.columns().get(at) + " = cb_gone."
                        + cascade.referred().get(at))
                .collect(joining(" and "));
        Set<String> children = new HashSet<>();
        boolean own = cascade.child().equals(table.sqlName());
        for (Condition rows : missing) {
            String query = "select %s from %s cb_child join (select %s from %s where %s) cb_gone on %s%s"
                    .formatted(
                            own
                                    ? table.key.stream()
                                            .map(column -> "cb_child." + table.quoted(column))
                                            .collect(joining(", "))
                                    : "1",
                            cascade.child(),
                            String.join(", ", cascade.referred()),
                            table.sqlName(),
                            rows.text(),
                            join,
                            own ? "" : table.target.dialect().slice(0, 1));
            children.addAll(table.list(table.rules.current(query), rows.values(), row -> own ? textOf(row) : ""));
        }
        for (Condition rows : own ? missing : List.<Condition>of()) {
            String query =
                    "select %s from %s where %s".formatted(table.listOf(table.key), table.sqlName(), rows.text());
            table.list(table.rules.current(query), rows.values(), this::textOf).forEach(children::remove);
        }
        if (!children.isEmpty()) {
            throw refusal("deleting its missing rows would also change rows of " + cascade.child()
                    + ". If that is meant, add allowCascade(), and restart.");
        }
    }

    private String textOf(ResultSet row) throws SQLException {
        return ReplacedTable.textOf(table.keyIn(row));
    }

    private BadDataException refusal(String reason) {
        return new BadDataException("Nothing in " + table.name() + " was replaced, since " + reason);
    }
}
