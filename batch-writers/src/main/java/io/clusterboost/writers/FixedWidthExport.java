package io.clusterboost.writers;

import io.clusterboost.mapping.FixedLayout;
import io.clusterboost.writers.internal.export.ExportOptions;
import io.clusterboost.writers.internal.export.FixedWidthLines;
import java.nio.charset.Charset;
import java.util.function.Function;

/**
 * A fixed-width file for a parallel step to export, by default in UTF-8. A row with a value that its field cannot hold
 * whole is a bad row.
 */
public final class FixedWidthExport<T> extends FileExport<T, FixedWidthExport<T>> {

    FixedWidthExport(ExportOptions options) {
        super(options, FixedWidthLines::new);
    }

    /** A row with a character that the charset lacks is a bad row. */
    public FixedWidthExport<T> charset(Charset charset) {
        return with(changed -> changed.charset(charset));
    }

    /** Begins the file with a line of its own layout, whose values this record or map has. */
    public FixedWidthExport<T> header(FixedLayout layout, Object record) {
        return with(changed -> {
            changed.headerLayout = layout;
            changed.headerRecord = record;
        });
    }

    /** Ends the file with a line of its own layout, whose values a record or map has. */
    public FixedWidthExport<T> trailer(FixedLayout layout, Function<Summary, ?> record) {
        return with(changed -> {
            changed.trailerLayout = layout;
            changed.trailer = record;
        });
    }

    @Override
    FixedWidthExport<T> of(ExportOptions changed) {
        return new FixedWidthExport<>(changed);
    }

    /** The layout names the columns. */
    FixedWidthExport<T> laidOut(FixedLayout layout) {
        return with(changed -> {
            changed.layout = layout;
            changed.columns = layout.names();
        });
    }
}
