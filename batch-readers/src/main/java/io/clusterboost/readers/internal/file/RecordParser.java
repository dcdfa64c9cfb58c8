package io.clusterboost.readers.internal.file;

/** Fills one {@link RecordFields} with each record of a block in turn. Not thread-safe. */
public interface RecordParser {

    void begin(byte[] block, int length);

    /** Moves to the next record that is not blank; false at the end of the block. */
    boolean next();

    /** Whether the current record begins as a header record or a trailer with this tag does. */
    boolean hasTag(String tag);
}
