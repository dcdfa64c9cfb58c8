package io.clusterboost.mapping.internal.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * The bytes of one file. It remembers nothing, so each call sees the file as it is then. A missing file is a {@link
 * java.nio.file.NoSuchFileException}, and a forbidden one an {@link java.nio.file.AccessDeniedException}. Thread-safe.
 */
public interface StoredFile {

    /** In place of an offset, the end of the file. */
    long END = Long.MAX_VALUE;

    /**
     * What a look at the file shows.
     *
     * @param size negative if only reading it would tell
     * @param version changes whenever the content does; empty if there is none
     * @param ranges whether a part can be read without what comes before it
     */
    record State(long size, String version, boolean ranges) {

        /** Whether separate requests can be relied on to give parts of one and the same content. */
        public boolean isPinnable() {
            return ranges && !version.isEmpty();
        }
    }

    /** The file no longer has the version that was asked for. */
    final class ChangedException extends IOException {

        private static final long serialVersionUID = 1L;

        public ChangedException() {
            super("it was changed while it was being read");
        }
    }

    /** Without the folder, which may differ between nodes and restarts. */
    String name();

    /** Says in a message where the file is, and holds no secret. */
    String place();

    /** Whether its bytes cross a network, so that each read is a request. */
    boolean isRemote();

    /** Whether a node should keep the bytes that it has fetched, rather than ask for them again. */
    default boolean isWorthCopying() {
        return isRemote();
    }

    State look() throws IOException;

    /**
     * Gives the bytes from one offset up to another. A stream that is cut short fails, and never just ends.
     *
     * @param to a file that is not remote may give more than this
     * @param version unless it is empty, any other version is a {@link ChangedException}
     */
    InputStream open(long from, long to, String version) throws IOException;

    /** Copies one version of the whole file, and says which. */
    default State copyTo(OutputStream out) throws IOException {
        State state = look();
        try (InputStream in = open(0, END, state.version())) {
            in.transferTo(out);
        }
        return state;
    }
}
