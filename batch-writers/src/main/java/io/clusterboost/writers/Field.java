package io.clusterboost.writers;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.jdbc.internal.columns.TableColumn.Filling;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Conversion;
import io.clusterboost.mapping.Getter;
import io.clusterboost.mapping.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where one column's values come from, and how they take its type. Every route gets its values here. */
record Field(TableColumn column, Getter getter, Conversion conversion) {

    /** Pairs each getter with the column of its name. */
    static List<Field> bind(List<Getter> getters, TargetTable target, List<String> omitted) {
        Map<TableColumn, Field> fields = new LinkedHashMap<>();
        for (Getter getter : getters) {
            String name = getter.name();
            if (Names.indexOf(name, omitted) >= 0
                    || (getter.computed() && target.find(name).isEmpty())) {
                continue;
            }
            TableColumn column = target.column(name);
            Field rival = fields.put(column, new Field(column, getter, new Fitting(column, target.dialect())));
            if (rival != null) {
                throw new BadDataException("Both %s and %s match the column %s. Leave one out with without(...)."
                        .formatted(rival.getter().name(), name, column.name()));
            }
        }
        return fields.values().stream()
                .filter(field -> field.column().filling() != Filling.GENERATED)
                .toList();
    }

    static List<TableColumn> columnsOf(List<Field> fields) {
        return fields.stream().map(Field::column).toList();
    }

    String name() {
        return column.name();
    }

    @Nullable
    Object valueOf(Object item) {
        Object value = getter.from(item);
        return value == null ? null : conversion.apply(value);
    }

    Field then(UnaryOperator<Object> next) {
        return new Field(column, getter, value -> next.apply(conversion.apply(value)));
    }

    BadItemException refusal(int index, BadValueException cause) {
        return BadItemException.of(index, name(), cause, cause);
    }
}
