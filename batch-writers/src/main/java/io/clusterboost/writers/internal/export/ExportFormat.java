package io.clusterboost.writers.internal.export;

import io.clusterboost.mapping.Terms;
import io.clusterboost.writers.BadItemException;
import io.clusterboost.writers.FileExport;
import java.util.List;

/** The bytes of an exported file. Thread-safe. */
public interface ExportFormat {

    /** All that decides the bytes of a row. */
    Terms terms();

    byte[] header();

    /** Throws a {@link BadItemException} if an item has a value that cannot be written. */
    byte[] rows(List<?> items);

    byte[] trailer(FileExport.Summary summary);
}
