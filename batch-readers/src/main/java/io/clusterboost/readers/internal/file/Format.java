package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.internal.blocks.Content;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a kind of file spells its records. Blocks, checksums, positions, values and bad rows are the same for all kinds.
 * Immutable.
 */
public interface Format {

    /** In lower case, for metrics. */
    String name();

    /** Finds a file's fields, its blocks, and its header record and trailer. */
    FilePlan cut(Content content, FileOptions options, Shape<?> shape) throws IOException;

    /** Whether a restart with these settings would find the records that were planned. */
    boolean agreesWith(FilePlan plan, boolean framed);

    RecordParser parser(Layout layout, Charset charset, RecordFields into);

    /** What decides the values, and is not in the plan. */
    default Terms terms() {
        return Terms.NONE;
    }

    /** Why a record that has all its fields is no row all the same; null if it is one. */
    default @Nullable String faultOf(PlannedFile file, RecordFields fields, long line) {
        return null;
    }

    /** The type of a map's values where no target gives them one. */
    default Class<?> untypedValue() {
        return String.class;
    }

    /** How a column gets its values from a record's texts, and from its {@link RecordFields#LITERAL}s. */
    record Reading(Conversion ofText, Conversion ofLiteral) {}

    /** Empty for a column whose values are spelled as in any other format. */
    default Optional<Reading> ownReading(Column target) {
        return Optional.empty();
    }
}
