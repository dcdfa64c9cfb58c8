package io.clusterboost.steps.internal.partition;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Keeps large chunks in a file of the manager's, and gives references for the {@link PieceStore} to commit in their place.
 * The file ends with the step execution or the process, so a restart that finds a reference starts over. Thread-safe.
 */
public final class LocalPieces implements AutoCloseable {

    private static final int FEWEST_BYTES = 64 << 10;
    /** The JDK keeps a buffer of this size outside the heap, for each of its threads. */
    private static final int MOVED_AT_ONCE = 1 << 20;
    /** The rest is left for the result. */
    private static final int SHARE_OF_FREE_SPACE = 10;

    private final UUID id = UUID.randomUUID();
    private final AtomicLong end = new AtomicLong();
    private volatile long room;
    /** A plain channel would be closed for all by the interrupt of one worker. */
    private volatile @Nullable AsynchronousFileChannel file;

    /** Until this is called, nothing is kept. */
    public void openIn(Path folder) {
        try {
            if (file == null) {
                room = Files.getFileStore(folder).getUsableSpace() / SHARE_OF_FREE_SPACE;
                file = AsynchronousFileChannel.open(
                        folder.resolve(".pieces-" + id), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
            }
        } catch (IOException refused) {
            giveUp(refused);
        }
    }

    /** Whether large chunks are being kept. */
    public boolean hasRoom() {
        return file != null && end.get() < room;
    }

    public boolean isUsed() {
        return end.get() > 0;
    }

    /** The chunk's reference; empty if it belongs in the database. */
    public Optional<byte[]> keep(byte[] chunk) throws InterruptedException {
        AsynchronousFileChannel open = file;
        if (open == null || chunk.length < FEWEST_BYTES || !hasRoom()) {
            return Optional.empty();
        }
        long start = end.getAndAdd(chunk.length);
        try {
            for (int done = 0; done < chunk.length; ) {
                done += open.write(from(chunk, done), start + done).get();
            }
        } catch (ExecutionException full) {
            giveUp(full);
            return Optional.empty();
        }
        return Optional.of(ByteBuffer.allocate(2 * Long.BYTES + Integer.BYTES)
                .putLong(id.getLeastSignificantBits())
                .putLong(start)
                .putInt(chunk.length)
                .array());
    }

    private void giveUp(Exception cause) {
        room = 0;
        LogFactory.getLog(LocalPieces.class).debug("The chunks go through the database", cause);
    }

    byte[] read(ByteBuffer reference) throws IOException, InterruptedException {
        AsynchronousFileChannel open = file;
        Assert.state(
                open != null && reference.getLong() == id.getLeastSignificantBits(),
                "Some of the step's rows were on the disk of an earlier manager. Restart the job, and it starts over.");
        long start = reference.getLong();
        byte[] chunk = new byte[reference.getInt()];
        try {
            for (int done = 0, read; done < chunk.length; done += read) {
                read = open.read(from(chunk, done), start + done).get();
                if (read < 0) {
                    throw new EOFException("The file of the step's chunks was cut short");
                }
            }
        } catch (ExecutionException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
        return chunk;
    }

    private static ByteBuffer from(byte[] chunk, int offset) {
        return ByteBuffer.wrap(chunk, offset, Math.min(MOVED_AT_ONCE, chunk.length - offset));
    }

    @Override
    public void close() throws IOException {
        AsynchronousFileChannel open = file;
        if (open != null) {
            open.close();
        }
    }
}
