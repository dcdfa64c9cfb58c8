package io.clusterboost.readers;

import io.clusterboost.readers.internal.blocks.FileInput;
import io.clusterboost.readers.internal.file.FileOptions;
import io.clusterboost.readers.internal.jdbc.ItemType;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.micrometer.observation.ObservationRegistry;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.jdbc.core.RowMapper;

/**
 * Where sources come from. Rows become records, beans or maps, whose columns are matched by name. Building a source
 * reads nothing. Thread-safe.
 */
public final class Readers {

    private final Supplier<DataSource> dataSource;
    private final ReaderProperties properties;
    private final Supplier<ObservationRegistry> observations;

    public Readers(DataSource dataSource) {
        this(() -> dataSource, ReaderProperties.UNSET, () -> ObservationRegistry.NOOP);
    }

    Readers(Supplier<DataSource> dataSource, ReaderProperties properties, Supplier<ObservationRegistry> observations) {
        this.dataSource = dataSource;
        this.properties = properties;
        this.observations = observations;
    }

    /** The same readers on another database. */
    public Readers using(DataSource other) {
        return new Readers(() -> other, properties, observations);
    }

    /** A table or view, named {@code table} or {@code schema.table}. Its key is found by itself. */
    public <T> JdbcSource<T> table(String table, Class<T> type) {
        return jdbc(table, false, ItemType.of(type));
    }

    public <T> JdbcSource<T> table(String table, RowMapper<T> mapper) {
        return jdbc(table, false, ItemType.of(mapper));
    }

    public JdbcSource<Map<String, Object>> table(String table) {
        return jdbc(table, false, ItemType.maps());
    }

    /** Any query, with {@code :name} parameters. It can be split and resumed once it has a {@link JdbcSource#key}. */
    public <T> JdbcSource<T> query(String sql, Class<T> type) {
        return jdbc(sql, true, ItemType.of(type));
    }

    public <T> JdbcSource<T> query(String sql, RowMapper<T> mapper) {
        return jdbc(sql, true, ItemType.of(mapper));
    }

    public JdbcSource<Map<String, Object>> query(String sql) {
        return jdbc(sql, true, ItemType.maps());
    }

    /** A CSV file with a header, which may be compressed with gzip. */
    public <T> CsvSource<T> csv(Path file, Class<T> type) {
        return csv(new FileSystemResource(file), type);
    }

    public CsvSource<Map<String, Object>> csv(Path file) {
        return csv(new FileSystemResource(file));
    }

    public <T> CsvSource<T> csv(Resource resource, Class<T> type) {
        return csv(FileInput.of(resource), ItemType.of(type));
    }

    public CsvSource<Map<String, Object>> csv(Resource resource) {
        return csv(FileInput.of(resource), ItemType.maps());
    }

    /**
     * A path, a resource location such as {@code classpath:rates.csv}, or a pattern such as {@code in/*.csv.gz}, whose
     * files are read in the order of their names. Each has its own header and spelling.
     */
    public <T> CsvSource<T> csv(String location, Class<T> type) {
        return csv(FileInput.of(location), ItemType.of(type));
    }

    public CsvSource<Map<String, Object>> csv(String location) {
        return csv(FileInput.of(location), ItemType.maps());
    }

    private <T> CsvSource<T> csv(FileInput input, ItemType<T> itemType) {
        FileOptions options = new FileOptions();
        options.observations = observations.get();
        return new CsvSource<>(input, options, itemType, dataSource);
    }

    private <T> JdbcSource<T> jdbc(String from, boolean query, ItemType<T> itemType) {
        JdbcOptions options = new JdbcOptions(dataSource.get(), from, query);
        options.pageSize = properties.pageSize();
        options.observations = observations.get();
        return new JdbcSource<>(options, itemType, properties.threads());
    }
}
