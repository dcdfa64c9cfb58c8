package io.clusterboost.writers.internal.replace;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.internal.route.BoundColumn;
import io.clusterboost.writers.internal.values.ChunkRows;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the bad items that a staging area would take, while the step can still set them aside. */
record ItemChecks(ReplacedTable table, List<BoundColumn> fields, ChunkRows rows) {

    private static final int ASKED_AT_ONCE = 100;

    /** The item's value in the column's type. */
    static @Nullable Object valueOf(BoundColumn field, ChunkRows rows, int index) {
        Object value = field.getter().from(rows.item(index));
        try {
            Object typed = value == null ? null : field.conversion().apply(value);
            TableColumn column = field.column();
            boolean limited =
                    column.size() > 0 && (column.jdbcType() == Types.VARCHAR || column.jdbcType() == Types.CHAR);
            // A cast would cut it, and it might then pass for the stored value.
            if (limited
                    && typed instanceof String text
                    && text.length() > column.size()
                    && text.stripTrailing().codePoints().count() > column.size()) {
                throw new BadValueException(text, "is longer than " + column.size() + " characters");
            }
            return typed;
        } catch (BadValueException misfit) {
            throw BadItemException.of(index, field.name(), misfit, misfit);
        }
    }

    void refuseNulls() {
        for (BoundColumn field : fields) {
            TableColumn column = field.column();
            boolean needed = table.key.contains(column)
                    || (!column.nullable() && column.filling() != TableColumn.Filling.IDENTITY);
            for (int index = rows.from(); needed && index < rows.to(); index++) {
                if (field.getter().from(rows.item(index)) == null) {
                    String problem = "column " + column.name() + ": null is not allowed";
                    throw new BadItemException(index, problem, problem, null);
                }
            }
        }
    }

    /** Asks about each combination of the filter's columns once. If the items lack one, the publication checks. */
    void refuseOutsiders() {
        if (!table.options.isFiltered()) {
            return;
        }
        List<TableColumn> named =
                table.target.table().columns().stream().filter(this::isInFilter).toList();
        List<BoundColumn> asked =
                fields.stream().filter(field -> named.contains(field.column())).toList();
        if (asked.size() < named.size()) {
            return;
        }
        Map<List<ReplacedTable.Typed>, Integer> firstWith = new LinkedHashMap<>();
        for (int index = rows.from(); index < rows.to(); index++) {
            int item = index;
            firstWith.putIfAbsent(
                    asked.stream()
                            .map(field -> new ReplacedTable.Typed(field.column(), valueOf(field, rows, item)))
                            .toList(),
                    index);
            if (firstWith.size() == ASKED_AT_ONCE || index == rows.to() - 1) {
                ask(BoundColumn.columnsOf(asked), firstWith);
                firstWith.clear();
            }
        }
    }

    private boolean isInFilter(TableColumn column) {
        return Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(column.name()) + "(?!\\w)")
                .matcher(table.options.filter().text())
                .find();
    }

    /** The union with the table gives the values the columns' types and collations. */
    private void ask(List<TableColumn> columns, Map<List<ReplacedTable.Typed>, Integer> firstWith) {
        StringBuilder union = new StringBuilder("select 0 as cb_item");
        columns.forEach(column -> union.append(", ").append(table.quoted(column)));
        union.append(" from ").append(table.sqlName()).append(" where 1 = 0");
        List<@Nullable Object> values = new ArrayList<>();
        firstWith.forEach((combination, index) -> {
            union.append(" union all select ").append(index);
            columns.forEach(column -> union.append(", ").append(table.placeholder(column)));
            values.addAll(combination);
        });
        Condition outside = table.options.filter().unmet();
        values.addAll(outside.values());
        List<Integer> found = table.list(
                "select cb_item from (%s) %s where %s order by cb_item".formatted(union, table.alias(), outside.text()),
                values,
                row -> row.getInt(1));
        if (!found.isEmpty()) {
            String problem = "the row is outside the part of " + table.name() + " that is replaced";
            throw new BadItemException(found.get(0), problem, problem, null);
        }
    }
}
