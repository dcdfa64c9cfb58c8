package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.jdbc.internal.dialect.Table;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.Selection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.RowMapper;

/**
 * What a source's rows become.
 *
 * @param shape asked only when reading begins, since it may look a table up
 * @param untyped whether the rows are maps that are yet to be given columns
 * @param direct whether the rows go to a writer as they are, and have its columns if it has any
 */
public record ItemType<T>(
        Supplier<Shape<?>> shape,
        boolean untyped,
        boolean direct,
        @Nullable RowMapper<T> mapper) {

    public static <T> ItemType<T> of(Class<T> type) {
        Shape<T> shape = Shape.of(type);
        return new ItemType<>(() -> shape, false, false, null);
    }

    public static <T> ItemType<T> of(RowMapper<T> mapper) {
        return new ItemType<>(maps().shape, false, false, mapper);
    }

    public static ItemType<Map<String, Object>> maps() {
        return new ItemType<>(() -> Shape.maps(List.of()), true, false, null);
    }

    public ItemType<T> shapedFor(List<Column> target) {
        return untyped ? new ItemType<>(() -> Shape.maps(target), target.isEmpty(), true, null) : this;
    }

    public ItemType<T> columnsOf(Supplier<DataSource> dataSource, String table) {
        if (!untyped) {
            throw new IllegalStateException("These rows have their types already; columnsOf is for maps.");
        }
        return new ItemType<>(() -> Shape.maps(writableColumns(dataSource.get(), table)), false, false, null);
    }

    public RowReader rowReader(Selection selection, JdbcOptions options) {
        return mapper != null
                ? RowReader.of(selection, options, mapper)
                : RowReader.of(selection, options, shape.get(), direct);
    }

    private static List<Column> writableColumns(DataSource dataSource, String name) {
        Table table = Table.named(dataSource, name, BadDataException::new);
        return table.writableColumns().stream()
                .map(column -> new Column(
                        column.name(),
                        column.javaType(),
                        column.required(),
                        column.defaulted(),
                        table.dialect().types().otherValues(column),
                        column.typeName()))
                .toList();
    }
}
