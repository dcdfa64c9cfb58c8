package io.clusterboost.mapping.internal.storage;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A folder on a disk, or a prefix in a bucket. A name is taken literally, and may lead into a folder below, as {@code
 * done/bank.csv} does. Thread-safe.
 */
public interface Folder {

    /**
     * A file as it was seen.
     *
     * @param stamp changes when the file is written to. It is not the version that {@link StoredFile#open} takes.
     */
    record Entry(String name, long size, String stamp) {}

    /** The text that readers take for this file. */
    String location(String name);

    /** Names a file, and does no I/O. */
    StoredFile file(String name);

    /** The files directly in this folder, in the order of their names. A missing folder has none. */
    List<Entry> list() throws IOException;

    /** The files at any depth in a folder below this one. Their names begin with that folder's. */
    List<Entry> listBelow(String folder) throws IOException;

    Optional<Entry> find(String name) throws IOException;

    /**
     * Gives a file another name, in place of any file of that name, and makes the folders that it needs. After a crash
     * the file has one of the names or both, and the move can be repeated. In a bucket it is a copy and a delete, so
     * the new name may exist although the answer is false, and two nodes that move one file may both make their copy.
     *
     * @return false if the file is gone or is no longer the one that was seen, which then keeps its name
     */
    boolean move(Entry file, String name) throws IOException;

    /** Returns false if the file is gone or is no longer the one that was seen. */
    boolean delete(Entry file) throws IOException;
}
