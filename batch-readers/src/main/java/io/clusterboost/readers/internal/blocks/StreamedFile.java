package io.clusterboost.readers.internal.blocks;

import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * A remote file that is read by ranges and never touches this node's disk. Reading it from the top takes the version
 * that it has then, and all later ranges are of that version. Thread-safe.
 */
final class StreamedFile implements StoredFile {

    private final StoredFile origin;
    private volatile @Nullable State pinned;

    /** Planning looks at a file's start several times. */
    private byte @Nullable [] start;

    StreamedFile(StoredFile origin) {
        this.origin = origin;
    }

    @Override
    public String name() {
        return origin.name();
    }

    @Override
    public String place() {
        return origin.place();
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public State look() throws IOException {
        return origin.look();
    }

    @Override
    public InputStream open(long from, long to, String version) throws IOException {
        if (to != END) {
            State state = pinned;
            return origin.open(from, to, state == null ? version : state.version());
        }
        InputStream in = fromTheTop(!version.isEmpty());
        in.skipNBytes(from);
        return in;
    }

    /** @param planned whether there are checksums, which can show that a new version has the same content */
    private synchronized InputStream fromTheTop(boolean planned) throws IOException {
        State known = pinned;
        State state = known == null || planned ? origin.look() : known;
        byte[] first = state.equals(known) ? start : null;
        if (first == null) {
            first = ReadAhead.fetch(origin, state, 0, Content.HEAD_BYTES);
            start = planned ? null : first;
        }
        pinned = state;
        return new ReadAhead(origin, state, first);
    }

    /** Call once the file is planned. A pattern may match more files than there is memory for. */
    synchronized void dropStart() {
        start = null;
    }

    /** For a version that has proved wrong. */
    void forget() {
        pinned = null;
    }
}
