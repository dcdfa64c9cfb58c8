package io.clusterboost.steps.internal.staged;

import io.clusterboost.mapping.internal.storage.BulkInput;
import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * One file of a copy, unpacked. All its pieces but the last have one length, so an offset tells its piece.
 *
 * @param firstPiece the place of its first piece in the copy
 */
record StagedFile(StagedCopy copy, long firstPiece, Fingerprint fingerprint) implements StoredFile {

    static final int PIECE_BYTES = 256 << 10;

    private static final int FETCHED_AT_ONCE = 8;

    /** Tells whether a node has the file that was copied. */
    record Fingerprint(String name, long size, long checksum) {}

    @Override
    public String name() {
        return fingerprint.name();
    }

    @Override
    public String place() {
        return name() + " (its staged copy)";
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public State look() {
        return new State(fingerprint.size(), Long.toHexString(fingerprint.checksum()), true);
    }

    @Override
    public InputStream open(long from, long to, String version) {
        return new Pieces(from, Math.min(to, fingerprint.size()));
    }

    private final class Pieces extends BulkInput {

        private final Deque<ByteBuffer> fetched = new ArrayDeque<>();
        private final long end;
        private long position;

        Pieces(long from, long end) {
            this.position = from;
            this.end = end;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (position >= end) {
                return -1;
            }
            if (fetched.isEmpty()) {
                fetch();
            }
            ByteBuffer piece = fetched.element();
            int count = (int) Math.min(Math.min(length, piece.remaining()), end - position);
            piece.get(into, offset, count);
            position += count;
            if (!piece.hasRemaining()) {
                fetched.remove();
            }
            return count;
        }

        private void fetch() throws IOException {
            long first = position / PIECE_BYTES;
            long last = Math.min((end - 1) / PIECE_BYTES, first + FETCHED_AT_ONCE - 1);
            fetched.addAll(copy.read(firstPiece + first, firstPiece + last));
            if (fetched.size() <= last - first) {
                fetched.clear();
                throw new NoSuchFileException(place());
            }
            fetched.element().position((int) (position % PIECE_BYTES));
        }
    }
}
