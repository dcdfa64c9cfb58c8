package io.clusterboost.writers;

import io.clusterboost.writers.internal.export.ExportOptions;
import io.clusterboost.writers.internal.export.JsonLines;
import java.util.List;
import java.util.function.Function;

/**
 * A JSON Lines file for a parallel step to export: UTF-8, with one object on each line. Numbers keep every digit, and
 * maps, collections, records and beans within an item become nested JSON.
 */
public final class JsonLinesExport<T> extends FileExport<T, JsonLinesExport<T>> {

    JsonLinesExport(ExportOptions options) {
        super(options, JsonLines::new);
    }

    /** Writes these properties or keys, in this order and under these names. Default: all that an item has. */
    public JsonLinesExport<T> columns(String... names) {
        return with(changed -> changed.columns = List.of(names));
    }

    /** Writes the text of these columns as the JSON that it is. A table's JSON columns in map rows need no setting. */
    public JsonLinesExport<T> json(String... names) {
        return with(changed -> changed.jsonColumns = List.of(names));
    }

    /** Begins the file with this record as an object. A reader knows it by its first component. */
    public JsonLinesExport<T> header(Object record) {
        return with(changed -> changed.headerRecord = record);
    }

    /** Ends the file with a record as an object. */
    public JsonLinesExport<T> trailer(Function<Summary, ?> record) {
        return with(changed -> changed.trailer = record);
    }

    @Override
    JsonLinesExport<T> of(ExportOptions changed) {
        return new JsonLinesExport<>(changed);
    }
}
