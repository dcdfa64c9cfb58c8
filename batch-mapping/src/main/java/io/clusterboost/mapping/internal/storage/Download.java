package io.clusterboost.mapping.internal.storage;

import java.io.IOException;
import java.io.InputStream;

/** A part of a remote file. If it breaks off, it goes on where it was, provided that the rest is of the same file. */
public final class Download extends BulkInput {

    private static final int MOST_BREAKS_IN_A_ROW = 3;

    /** Asks for the same version again, from an offset on. */
    @FunctionalInterface
    public interface Rest {
        InputStream from(long offset) throws IOException;
    }

    private final StoredFile.State state;
    private final Rest rest;
    private final long end;
    private InputStream body;
    private long position;

    /** @param state what the answer with this body has shown of the file */
    public Download(InputStream body, StoredFile.State state, long from, long to, Rest rest) {
        this.body = body;
        this.state = state;
        this.rest = rest;
        this.position = from;
        this.end = state.size() < 0 ? to : Math.min(to, state.size());
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        for (int breaks = 0; position < end; breaks++) {
            try {
                int count = body.read(into, offset, (int) Math.min(length, end - position));
                if (count < 0 && end != StoredFile.END) {
                    throw new IOException("the download ended after " + position + " bytes of " + state.size());
                }
                position += Math.max(0, count);
                return count;
            } catch (IOException broken) {
                if (!state.isPinnable() || breaks == MOST_BREAKS_IN_A_ROW) {
                    throw broken;
                }
                body.close();
                body = rest.from(position);
            }
        }
        return -1;
    }

    @Override
    public void close() throws IOException {
        body.close();
    }
}
