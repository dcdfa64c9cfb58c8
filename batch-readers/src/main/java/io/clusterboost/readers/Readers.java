package io.clusterboost.readers;

import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.readers.internal.blocks.FileInput;
import io.clusterboost.readers.internal.blocks.FileInputs;
import io.clusterboost.readers.internal.csv.CsvFormat;
import io.clusterboost.readers.internal.file.FileOptions;
import io.clusterboost.readers.internal.file.Format;
import io.clusterboost.readers.internal.jdbc.ItemType;
import io.clusterboost.readers.internal.lines.FixedWidthFormat;
import io.clusterboost.readers.internal.lines.JsonLinesFormat;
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
    private final FileInputs inputs;

    public Readers(DataSource dataSource) {
        this(
                () -> dataSource,
                ReaderProperties.UNSET,
                () -> ObservationRegistry.NOOP,
                new FileInputs(Storages.BUILT_IN));
    }

    Readers(
            Supplier<DataSource> dataSource,
            ReaderProperties properties,
            Supplier<ObservationRegistry> observations,
            FileInputs inputs) {
        this.inputs = inputs;
        this.dataSource = dataSource;
        this.properties = properties;
        this.observations = observations;
    }

    /** The same readers on another database. */
    public Readers using(DataSource other) {
        return new Readers(() -> other, properties, observations, inputs);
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
        return new CsvSource<>(files(inputs.of(resource), CsvFormat.USUAL, ItemType.of(type)));
    }

    public CsvSource<Map<String, Object>> csv(Resource resource) {
        return new CsvSource<>(files(inputs.of(resource), CsvFormat.USUAL, ItemType.maps()));
    }

    /**
     * A path, a web address, a resource location such as {@code classpath:rates.csv}, or a pattern such as {@code in/*.csv.gz}, whose
     * files are read in the order of their names. Each has its own header and spelling.
     */
    public <T> CsvSource<T> csv(String location, Class<T> type) {
        return new CsvSource<>(files(inputs.of(location), CsvFormat.USUAL, ItemType.of(type)));
    }

    public CsvSource<Map<String, Object>> csv(String location) {
        return new CsvSource<>(files(inputs.of(location), CsvFormat.USUAL, ItemType.maps()));
    }

    /** A file with one JSON object on each line, which may be compressed with gzip. */
    public <T> JsonLinesSource<T> jsonLines(Path file, Class<T> type) {
        return jsonLines(new FileSystemResource(file), type);
    }

    public JsonLinesSource<Map<String, Object>> jsonLines(Path file) {
        return jsonLines(new FileSystemResource(file));
    }

    public <T> JsonLinesSource<T> jsonLines(Resource resource, Class<T> type) {
        return new JsonLinesSource<>(files(inputs.of(resource), new JsonLinesFormat(type), ItemType.of(type)));
    }

    public JsonLinesSource<Map<String, Object>> jsonLines(Resource resource) {
        return new JsonLinesSource<>(files(inputs.of(resource), new JsonLinesFormat(Map.class), ItemType.maps()));
    }

    /** Takes any location that {@link #csv(String, Class)} does. */
    public <T> JsonLinesSource<T> jsonLines(String location, Class<T> type) {
        return new JsonLinesSource<>(files(inputs.of(location), new JsonLinesFormat(type), ItemType.of(type)));
    }

    public JsonLinesSource<Map<String, Object>> jsonLines(String location) {
        return new JsonLinesSource<>(files(inputs.of(location), new JsonLinesFormat(Map.class), ItemType.maps()));
    }

    /** A file whose fields are known by their places in each line, which may be compressed with gzip. */
    public <T> FixedWidthSource<T> fixedWidth(Path file, Class<T> type, FixedLayout layout) {
        return fixedWidth(new FileSystemResource(file), type, layout);
    }

    public FixedWidthSource<Map<String, Object>> fixedWidth(Path file, FixedLayout layout) {
        return fixedWidth(new FileSystemResource(file), layout);
    }

    public <T> FixedWidthSource<T> fixedWidth(Resource resource, Class<T> type, FixedLayout layout) {
        return new FixedWidthSource<>(files(inputs.of(resource), formatOf(layout), ItemType.of(type)));
    }

    public FixedWidthSource<Map<String, Object>> fixedWidth(Resource resource, FixedLayout layout) {
        return new FixedWidthSource<>(files(inputs.of(resource), formatOf(layout), ItemType.maps()));
    }

    /** Takes any location that {@link #csv(String, Class)} does. */
    public <T> FixedWidthSource<T> fixedWidth(String location, Class<T> type, FixedLayout layout) {
        return new FixedWidthSource<>(files(inputs.of(location), formatOf(layout), ItemType.of(type)));
    }

    public FixedWidthSource<Map<String, Object>> fixedWidth(String location, FixedLayout layout) {
        return new FixedWidthSource<>(files(inputs.of(location), formatOf(layout), ItemType.maps()));
    }

    private static Format formatOf(FixedLayout layout) {
        return new FixedWidthFormat(new FixedWidthFormat.Settings(layout, null, null, 0, false));
    }

    private <T> FileSource.Parts<T> files(FileInput input, Format format, ItemType<T> itemType) {
        FileOptions options = new FileOptions(format);
        options.observations = observations.get();
        return new FileSource.Parts<>(input, options, itemType, dataSource);
    }

    private <T> JdbcSource<T> jdbc(String from, boolean query, ItemType<T> itemType) {
        JdbcOptions options = new JdbcOptions(dataSource.get(), from, query);
        options.pageSize = properties.pageSize();
        options.observations = observations.get();
        return new JdbcSource<>(options, itemType, properties.threads());
    }
}
