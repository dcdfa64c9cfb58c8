package io.clusterboost.readers;

import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.jdbc.core.RowMapper;

/**
 * Where sources come from. Rows become records, beans or maps, whose columns are matched by name. Building a source
 * reads nothing. Thread-safe.
 */
public final class Readers {

    private final Supplier<DataSource> dataSource;
    private final int pageSize;
    private final int threads;

    public Readers(DataSource dataSource) {
        this(() -> dataSource, ReaderProperties.UNSET);
    }

    Readers(Supplier<DataSource> dataSource, ReaderProperties properties) {
        this(dataSource, properties.pageSize(), properties.threads());
    }

    private Readers(Supplier<DataSource> dataSource, int pageSize, int threads) {
        this.dataSource = dataSource;
        this.pageSize = pageSize;
        this.threads = threads;
    }

    /** The same readers on another database. */
    public Readers using(DataSource other) {
        return new Readers(() -> other, pageSize, threads);
    }

    /** A table or view, named {@code table} or {@code schema.table}. Its key is found by itself. */
    public <T> JdbcSource<T> table(String table, Class<T> type) {
        return jdbc(table, false, Items.of(type));
    }

    public <T> JdbcSource<T> table(String table, RowMapper<T> mapper) {
        return jdbc(table, false, Items.of(mapper));
    }

    public JdbcSource<Map<String, Object>> table(String table) {
        return jdbc(table, false, Items.maps());
    }

    /** Any query, with {@code :name} parameters. It can be split and resumed once it has a {@link JdbcSource#key}. */
    public <T> JdbcSource<T> query(String sql, Class<T> type) {
        return jdbc(sql, true, Items.of(type));
    }

    public <T> JdbcSource<T> query(String sql, RowMapper<T> mapper) {
        return jdbc(sql, true, Items.of(mapper));
    }

    public JdbcSource<Map<String, Object>> query(String sql) {
        return jdbc(sql, true, Items.maps());
    }

    private <T> JdbcSource<T> jdbc(String from, boolean query, Items<T> items) {
        JdbcOptions options = new JdbcOptions(dataSource.get(), from, query);
        options.pageSize = pageSize;
        return new JdbcSource<>(options, items, threads);
    }
}
