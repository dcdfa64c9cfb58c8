package io.clusterboost.writers;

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
        return new TableWriter<>(dataSource, TableSettings.inserting(name, type));
    }

    /** Inserts maps, matching their keys to the table's columns by name. Values take the columns' types. */
    public TableWriter<Map<String, Object>> table(String name) {
        return new TableWriter<>(dataSource, TableSettings.inserting(name, Map.class));
    }
}
