package io.clusterboost.readers.internal.blocks;

import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/**
 * One version of a remote file from the top, fetched in ranges while the reader works. A single connection to a bucket
 * is slower than planning, and one that waits for a slow step is closed by the server. Not thread-safe.
 */
final class ReadAhead extends InputStream {

    /** Below a power of two, since the heap gives a large array whole regions. */
    private static final int RANGE_BYTES = 4_000_000;

    private static final int MOST_AHEAD = 2;

    private final StoredFile file;
    private final StoredFile.State state;
    private final Queue<Future<byte[]>> ahead = new ArrayDeque<>();
    private int depth = 1;
    private long requested;
    private byte[] range;
    private int position;

    /** Fetches nothing until the reader wants more than the file's first bytes, which it is given. */
    ReadAhead(StoredFile file, StoredFile.State state, byte[] first) {
        this.file = file;
        this.state = state;
        this.range = first;
        this.requested = first.length;
    }

    static byte[] fetch(StoredFile file, StoredFile.State state, long from, int most) throws IOException {
        byte[] bytes = new byte[(int) Math.min(most, state.size() - from)];
        if (bytes.length > 0) {
            try (InputStream in = file.open(from, from + bytes.length, state.version())) {
                if (in.readNBytes(bytes, 0, bytes.length) < bytes.length) {
                    throw new StoredFile.ChangedException();
                }
            }
        }
        return bytes;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? Byte.toUnsignedInt(range[position++]) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, range.length - position);
        System.arraycopy(range, position, into, offset, count);
        position += count;
        return count;
    }

    /** On Java 17, gzip looks for a further member only if this is above 0. */
    @Override
    public int available() {
        return position < range.length || requested < state.size() || !ahead.isEmpty() ? 1 : 0;
    }

    private boolean hasMore() throws IOException {
        if (position == range.length && available() > 0) {
            range = new byte[0];
            position = 0;
            // Only a reader that has to wait is worth the memory of another range.
            depth = Math.min(
                    MOST_AHEAD, depth + (ahead.isEmpty() || ahead.element().isDone() ? 0 : 1));
            while (ahead.size() <= depth && requested < state.size()) {
                request(requested);
                requested += RANGE_BYTES;
            }
            range = awaited(ahead.element());
            ahead.remove();
        }
        return position < range.length;
    }

    private void request(long from) {
        FutureTask<byte[]> task = new FutureTask<>(() -> fetch(file, state, from, RANGE_BYTES));
        Thread thread = new Thread(task, "read-ahead");
        thread.setDaemon(true);
        thread.start();
        ahead.add(task);
    }

    private static byte[] awaited(Future<byte[]> range) throws IOException {
        try {
            return range.get();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof IOException cause ? cause : new IOException(failure.getCause());
        }
    }

    @Override
    public void close() {
        ahead.forEach(unwanted -> unwanted.cancel(true));
    }
}
