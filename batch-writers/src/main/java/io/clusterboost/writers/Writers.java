package io.clusterboost.writers;

import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.mapping.internal.storage.LocalTarget;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.writers.internal.export.ExportOptions;
import io.clusterboost.writers.internal.route.TableOptions;
import io.clusterboost.writers.internal.table.OwnStatement;
import java.nio.file.Path;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;

/** Makes writers for one database. Making a writer does no I/O. */
public final class Writers {

    private final DataSource dataSource;
    private final Storages storages;

    public Writers(DataSource dataSource) {
        this(dataSource, Storages.BUILT_IN);
    }

    Writers(DataSource dataSource, Storages storages) {
        this.storages = storages;

        // Transactions are kept under the proxy's target.
        DataSource target =
                dataSource instanceof TransactionAwareDataSourceProxy proxy ? proxy.getTargetDataSource() : null;
        this.dataSource = target != null ? target : dataSource;
    }

    /** Writers for another database. */
    public Writers using(DataSource other) {
        return new Writers(other, storages);
    }

    /** Inserts records or beans, matching their properties to the table's columns by name. */
    public <T> TableWriter<T> table(String name, Class<T> type) {
        return new TableWriter<>(dataSource, TableOptions.inserting(name, type));
    }

    /** Inserts maps, matching their keys to the table's columns by name. Values take the columns' types. */
    public TableWriter<Map<String, Object>> table(String name) {
        return new TableWriter<>(dataSource, TableOptions.inserting(name, Map.class));
    }

    /**
     * Runs a statement of your own for each record or bean. {@code :name} stands for a property, and {@code ?} for a
     * record's components in order, or for what {@link SqlWriter#parameters} names.
     */
    public <T> SqlWriter<T> sql(String statement, Class<T> type) {
        return new SqlWriter<>(dataSource, OwnStatement.parse(statement), type);
    }

    /** Runs a statement of your own for each map, in which {@code :name} stands for an entry. */
    public SqlWriter<Map<String, Object>> sql(String statement) {
        return new SqlWriter<>(dataSource, OwnStatement.parse(statement), Map.class);
    }

    /** Writes the parts of each item to several tables. */
    public <T> SeveralWriter<T> several(Class<T> type) {
        return new SeveralWriter<>(dataSource);
    }

    /** A file of records or beans, for a parallel step's {@code export}. */
    public <T> CsvExport<T> csv(Path file, Class<T> type) {
        return new CsvExport<>(new ExportOptions(new LocalTarget(file), type));
    }

    /** A file of maps. Its columns are those of the step's source, unless there is a processor. */
    public CsvExport<Map<String, Object>> csv(Path file) {
        return new CsvExport<>(new ExportOptions(new LocalTarget(file), Map.class));
    }

    /** The location is a path, or a place of a kind that another module adds. */
    public <T> CsvExport<T> csv(String location, Class<T> type) {
        return new CsvExport<>(at(location, type));
    }

    public CsvExport<Map<String, Object>> csv(String location) {
        return new CsvExport<>(at(location, Map.class));
    }

    /** A file with one JSON object on each line, for a parallel step's {@code export}. */
    public <T> JsonLinesExport<T> jsonLines(Path file, Class<T> type) {
        return new JsonLinesExport<>(new ExportOptions(new LocalTarget(file), type));
    }

    public JsonLinesExport<Map<String, Object>> jsonLines(Path file) {
        return new JsonLinesExport<>(new ExportOptions(new LocalTarget(file), Map.class));
    }

    public <T> JsonLinesExport<T> jsonLines(String location, Class<T> type) {
        return new JsonLinesExport<>(at(location, type));
    }

    public JsonLinesExport<Map<String, Object>> jsonLines(String location) {
        return new JsonLinesExport<>(at(location, Map.class));
    }

    /** A file whose fields are known by their places in each line, for a parallel step's {@code export}. */
    public <T> FixedWidthExport<T> fixedWidth(Path file, Class<T> type, FixedLayout layout) {
        return new FixedWidthExport<T>(new ExportOptions(new LocalTarget(file), type)).laidOut(layout);
    }

    public FixedWidthExport<Map<String, Object>> fixedWidth(Path file, FixedLayout layout) {
        return new FixedWidthExport<Map<String, Object>>(new ExportOptions(new LocalTarget(file), Map.class))
                .laidOut(layout);
    }

    public <T> FixedWidthExport<T> fixedWidth(String location, Class<T> type, FixedLayout layout) {
        return new FixedWidthExport<T>(at(location, type)).laidOut(layout);
    }

    public FixedWidthExport<Map<String, Object>> fixedWidth(String location, FixedLayout layout) {
        return new FixedWidthExport<Map<String, Object>>(at(location, Map.class)).laidOut(layout);
    }

    private ExportOptions at(String location, Class<?> type) {
        return new ExportOptions(storages.of(location).target(location), type);
    }
}
