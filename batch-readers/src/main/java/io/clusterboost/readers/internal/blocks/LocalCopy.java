package io.clusterboost.readers.internal.blocks;

import io.clusterboost.mapping.internal.storage.BulkInput;
import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the bytes that this node has fetched in a temporary file, so that it fetches none twice. That is the whole file
 * where it is read from the top, and otherwise the parts that were asked for. A file that would take over half of
 * the free disk is streamed instead, if its server allows that. Thread-safe.
 */
final class LocalCopy implements StoredFile {

    /** Nothing tells a source that its step has ended. A copy that is needed again after this is fetched again. */
    private static final Duration KEPT_UNUSED = Duration.ofMinutes(5);

    private final StoredFile origin;
    private final StreamedFile streamed;
    private final LongSupplier freeBytes;

    /** The end of each part that is on the disk, by its offset. */
    private final Map<Long, Long> parts = new HashMap<>();

    private @Nullable RandomAccessFile disk;
    private @Nullable State whole;
    private int streams;
    private long lastUse;
    private boolean watched;
    private @Nullable Boolean tooLarge;
    private Runnable onExpiry = () -> {};

    LocalCopy(StoredFile origin) {
        this(origin, () -> new File(System.getProperty("java.io.tmpdir")).getUsableSpace());
    }

    LocalCopy(StoredFile origin, LongSupplier freeBytes) {
        this.origin = origin;
        this.streamed = new StreamedFile(origin);
        this.freeBytes = freeBytes;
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
        return origin.isRemote();
    }

    @Override
    public synchronized State look() throws IOException {
        return whole != null ? whole : origin.look();
    }

    @Override
    public InputStream open(long from, long to, String version) throws IOException {
        if (isTooLarge()) {
            return streamed.open(from, to, version);
        }
        Part part = new Part(from, to);
        try {
            if (to == END) {
                fetchWhole();
            } else if (!has(from, to)) {
                fetch(from, to, version);
            }
            return part;
        } catch (IOException | RuntimeException failure) {
            part.close();
            throw failure;
        }
    }

    synchronized boolean isWhole() {
        return whole != null;
    }

    synchronized void onExpiry(Runnable action) {
        onExpiry = action;
        lastUse = System.nanoTime();
        watch();
    }

    /** For bytes that have proved wrong. A stream cannot be fetched again. */
    synchronized void forget() {
        if (isRemote()) {
            whole = null;
            parts.clear();
            streamed.forget();
        }
    }

    private synchronized boolean isTooLarge() throws IOException {
        if (tooLarge == null) {
            State state = isRemote() ? origin.look() : null;
            tooLarge = state != null && state.isPinnable() && state.size() > freeBytes.getAsLong() / 2;
        }
        return tooLarge;
    }

    private synchronized boolean has(long from, long to) {
        return whole != null || parts.getOrDefault(from, from) >= to;
    }

    private synchronized void fetchWhole() throws IOException {
        if (whole == null) {
            parts.clear();
            RandomAccessFile file = disk();
            file.setLength(0);
            // Not through its channel, which an interrupt would close for all threads.
            OutputStream out = new BufferedOutputStream(new FileOutputStream(file.getFD()), 256 << 10);
            State state = origin.copyTo(out);
            out.flush();
            whole = new State(file.length(), state.version(), state.ranges());
        }
    }

    private void fetch(long from, long to, String version) throws IOException {
        byte[] bytes;
        try (InputStream in = origin.open(from, to, version)) {
            bytes = in.readNBytes(Math.toIntExact(to - from));
        }
        synchronized (this) {
            if (whole == null) {
                disk().seek(from);
                disk().write(bytes);
                parts.put(from, from + bytes.length);
            }
        }
    }

    /** The file loses its name before it gets content, so that no end of this process leaves the data behind. */
    private RandomAccessFile disk() throws IOException {
        if (disk == null) {
            File named = Files.createTempFile("cluster-boost-", ".spool").toFile();
            disk = new RandomAccessFile(named, "rw");
            if (!named.delete()) {
                named.deleteOnExit();
            }
            watch();
        }
        return disk;
    }

    private void watch() {
        if (isRemote() && !watched) {
            watched = true;
            CompletableFuture.delayedExecutor(1, TimeUnit.MINUTES).execute(this::expire);
        }
    }

    private synchronized void expire() {
        watched = false;
        if (streams > 0 || System.nanoTime() - lastUse < KEPT_UNUSED.toNanos()) {
            watch();
            return;
        }
        forget();
        onExpiry.run();
        RandomAccessFile unused = disk;
        disk = null;
        try {
            if (unused != null) {
                unused.close();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private final class Part extends BulkInput {

        private final long end;
        private long position;
        private boolean closed;

        Part(long from, long to) {
            this.position = from;
            this.end = to;
            synchronized (LocalCopy.this) {
                streams++;
            }
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            synchronized (LocalCopy.this) {
                disk().seek(position);
                int count = position >= end ? -1 : disk().read(into, offset, (int) Math.min(length, end - position));
                position += Math.max(0, count);
                return count;
            }
        }

        /** On Java 17, gzip looks for a further member only if this is above 0. */
        @Override
        public int available() throws IOException {
            synchronized (LocalCopy.this) {
                return position < Math.min(end, disk().length()) ? 1 : 0;
            }
        }

        @Override
        public void close() {
            synchronized (LocalCopy.this) {
                streams -= closed ? 0 : 1;
                closed = true;
                lastUse = System.nanoTime();
            }
        }
    }
}
