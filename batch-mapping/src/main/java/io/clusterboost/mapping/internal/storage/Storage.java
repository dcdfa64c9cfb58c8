package io.clusterboost.mapping.internal.storage;

import java.io.IOException;
import java.util.List;

/** One kind of place for files. Readers and writers use every bean of this type. Thread-safe. */
public interface Storage {

    /** Whether the location is of this kind, by its text alone. */
    boolean serves(String location);

    /** Names a file, and does no I/O. */
    StoredFile file(String location);

    /** Whether the location stands for any number of files, as {@code in/*.csv} does. */
    boolean isPattern(String location);

    /** The files that match now, in the order of their names. */
    List<StoredFile> list(String pattern) throws IOException;

    /** Names a file to write, and does no I/O. Fails if this kind of place cannot be written to. */
    FileTarget target(String location);

    /** Names a folder, and does no I/O. Fails if this kind of place has none. */
    Folder folder(String location);
}
