package io.clusterboost.writers.internal.replace;

import io.clusterboost.jdbc.internal.columns.TableColumn;
import io.clusterboost.writers.Publication;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Items that give the same columns, as a chunk's bytes hold them.
 *
 * @param rows the values in the columns' types; empty where they are in a {@link StagingTable}
 */
record StagedRun(List<String> columns, List<List<@Nullable Object>> rows) {

    /** The bytes come from a table, so they may name nothing but plain values. */
    private static final ObjectInputFilter VALUES = ObjectInputFilter.Config.createFilter(
            "maxdepth=20;java.lang.*;java.math.*;java.time.*;java.sql.*;java.util.Date;java.util.UUID;java.util.ArrayList;!*");

    static byte[] encode(List<?> values) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new ArrayList<>(values));
        } catch (IOException failure) {
            throw new UncheckedIOException("A replace cannot store a value: " + failure, failure);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("unchecked") // Each caller reads what it has encoded.
    static <V extends @Nullable Object> List<V> decode(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            in.setObjectInputFilter(VALUES);
            return (List<V>) in.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw new IllegalStateException("What a replace has stored cannot be read", failure);
        }
    }

    static byte[] bytesOf(List<StagedRun> runs) {
        return encode(runs.stream()
                .map(run -> new ArrayList<>(List.of(new ArrayList<>(run.columns), new ArrayList<>(run.rows))))
                .toList());
    }

    @SuppressWarnings("unchecked") // As bytesOf has written them.
    static void forEach(Publication publication, Consumer<StagedRun> action) throws Exception {
        publication.forEachChunk(bytes -> StagedRun.<List<?>>decode(bytes)
                .forEach(run -> action.accept(
                        new StagedRun((List<String>) run.get(0), (List<List<@Nullable Object>>) run.get(1)))));
    }

    /** The rows as a writer takes them, with a null for each of these columns that they lack. */
    List<Map<String, Object>> maps(List<TableColumn> all) {
        List<Map<String, Object>> maps = new ArrayList<>();
        for (List<@Nullable Object> row : rows) {
            Map<String, Object> map = new LinkedHashMap<>();
            for (TableColumn column : all) {
                int at = columns.indexOf(column.name());
                map.put(column.name(), at < 0 ? null : row.get(at));
            }
            maps.add(map);
        }
        return maps;
    }
}
