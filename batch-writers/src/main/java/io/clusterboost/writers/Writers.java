package io.clusterboost.writers;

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

    public Writers(DataSource dataSource) {
        // Transactions are kept under the proxy's target.
        DataSource target =
                dataSource instanceof TransactionAwareDataSourceProxy proxy ? proxy.getTargetDataSource() : null;
        this.dataSource = target != null ? target : dataSource;
    }

    /** Writers for another database. */
    public Writers using(DataSource other) {
        return new Writers(other);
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
        return new CsvExport<>(new ExportOptions(file, type));
    }

    /** A file of maps. Its columns are those of the step's source, unless there is a processor. */
    public CsvExport<Map<String, Object>> csv(Path file) {
        return new CsvExport<>(new ExportOptions(file, Map.class));
    }
}
