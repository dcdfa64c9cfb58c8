package io.clusterboost.writers.internal.route;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Getter;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.internal.values.ChunkRows;
import io.clusterboost.writers.internal.values.ColumnConversion;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where one column's values come from, and how they take its type. Every route gets its values here. */
public record BoundColumn(TableColumn column, Getter getter, Conversion conversion) {

    /** Pairs each getter with the column of its name. */
    public static List<BoundColumn> bind(List<Getter> getters, TargetTable target, List<String> omitted) {
        Map<TableColumn, BoundColumn> fields = new LinkedHashMap<>();
        for (Getter getter : getters) {
            String name = getter.name();
            if (ColumnNames.indexOf(name, omitted) >= 0
                    || (getter.computed() && target.find(name).isEmpty())) {
                continue;
            }
            TableColumn column = target.column(name);
            BoundColumn rival =
                    fields.put(column, new BoundColumn(column, getter, new ColumnConversion(column, target.dialect())));
            if (rival != null) {
                throw new BadDataException("Both %s and %s match the column %s. Leave one out with without(...)."
                        .formatted(rival.getter().name(), name, column.name()));
            }
        }
        return fields.values().stream()
                .filter(field -> field.column().filling() != Filling.GENERATED)
                .toList();
    }

    /** Finds the getter for a column that an update or a delete needs. */
    public static BoundColumn of(TableColumn column, List<Getter> getters, TargetTable target, String action) {
        List<String> names = getters.stream().map(Getter::name).toList();
        int index = ColumnNames.indexOf(column.name(), names);
        if (index < 0) {
            throw new BadDataException("The items lack %s, which the %s of %s needs. They have %s."
                    .formatted(column.name(), action, target.table().name(), names));
        }
        return new BoundColumn(column, getters.get(index), new ColumnConversion(column, target.dialect()));
    }

    public static List<TableColumn> columnsOf(List<BoundColumn> fields) {
        return fields.stream().map(BoundColumn::column).toList();
    }

    public String name() {
        return column.name();
    }

    @Nullable
    Object valueOf(Object item) {
        Object value = getter.from(item);
        return value == null ? null : conversion.apply(value);
    }

    /** The value of one of the rows, in the column's type. */
    public @Nullable Object valueAt(ChunkRows rows, int index) {
        try {
            return valueOf(rows.item(index));
        } catch (BadValueException misfit) {
            throw refusal(index, misfit);
        }
    }

    BoundColumn then(UnaryOperator<Object> next) {
        return new BoundColumn(column, getter, value -> next.apply(conversion.apply(value)));
    }

    BadItemException refusal(int index, BadValueException cause) {
        return BadItemException.of(index, name(), cause, cause);
    }
}
