package io.clusterboost.readers.internal.blocks;

import io.clusterboost.mapping.internal.storage.StoredFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file's blocks into one buffer, and fails unless each is what was planned. One request to a bucket brings a run
 * of blocks, which wait in the connection and not on the heap. Not thread-safe.
 */
public final class BlockReader implements AutoCloseable {

    /** Each request also finds out whether the object has been overwritten. */
    private static final int FEWEST_REQUESTS = 32;

    private static final int LARGEST_REQUEST = 16 << 20;

    private final Content content;
    private final List<Block> blocks;
    private final boolean byRanges;
    private final long mostAtOnce;
    private byte[] bytes = new byte[0];
    private @Nullable InputStream in;
    private long offset;
    private long endOfStream;
    private long wantedUpTo;
    private long loaded;

    public BlockReader(Content content, boolean seekable, List<Block> blocks) {
        long fileSize = blocks.get(blocks.size() - 1).end();
        this.content = content;
        this.blocks = blocks;
        this.byRanges = seekable && content.file().isRemote();
        this.mostAtOnce = content.isStreamed() ? Math.min(LARGEST_REQUEST, fileSize / FEWEST_REQUESTS) : 0;
    }

    /** Says that all blocks up to this one will be read. Without that, requests grow as the reader goes on. */
    public void expectThrough(Block last) {
        wantedUpTo = last.end();
    }

    /** The buffer has {@link RecordScanner#SLACK} after the block. */
    public byte[] load(Block block) {
        int room = block.length() + RecordScanner.SLACK;
        bytes = bytes.length < room ? new byte[room + room / 16] : bytes;
        try {
            if (read(block) == block.length() && block.matches(bytes)) {
                return bytes;
            }
        } catch (EOFException shorter) {
            // It has changed, as below.
        } catch (IOException failure) {
            throw content.unreadable(failure);
        }
        content.forget();
        throw content.changed();
    }

    private int read(Block block) throws IOException {
        InputStream stream = in;
        if (stream == null || block.offset() < offset || block.end() > endOfStream) {
            close();
            offset = byRanges ? block.offset() : 0;
            endOfStream = byRanges ? endOfRequest(block) : StoredFile.END;
            stream = byRanges ? content.open(offset, endOfStream) : content.open();
            in = stream;
        }
        long skipped = block.offset() - offset;
        // A read that fails leaves the stream at an unknown place.
        offset = StoredFile.END;
        stream.skipNBytes(skipped);
        int count = stream.readNBytes(bytes, 0, block.length());
        offset = block.offset() + count;
        loaded += count;
        if (offset == endOfStream) {
            close();
        }
        return count;
    }

    /** The end of a whole block, so that no byte is fetched twice. */
    private long endOfRequest(Block first) {
        long wanted = wantedUpTo > 0 ? wantedUpTo - first.offset() : loaded;
        long limit = first.offset() + Math.min(wanted, mostAtOnce);
        long end = first.end();
        for (int next = blocks.indexOf(first) + 1;
                next < blocks.size() && blocks.get(next).end() <= limit;
                next++) {
            end = blocks.get(next).end();
        }
        return end;
    }

    @Override
    public void close() {
        InputStream open = in;
        in = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException failure) {
            throw content.unreadable(failure);
        }
    }
}
