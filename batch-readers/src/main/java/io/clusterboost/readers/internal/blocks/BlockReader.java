package io.clusterboost.readers.internal.blocks;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads a file's blocks into one buffer, and fails unless each is what was planned. Not thread-safe. */
public final class BlockReader implements AutoCloseable {

    private final Content content;
    private final boolean byRanges;
    private byte[] bytes = new byte[0];
    private @Nullable InputStream in;
    private long offset;

    public BlockReader(Content content, boolean seekable) {
        this.content = content;
        this.byRanges = seekable && content.file().isRemote();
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
        if (byRanges) {
            try (InputStream range = content.open(block)) {
                return range.readNBytes(bytes, 0, block.length());
            }
        }
        if (in == null || block.offset() < offset) {
            close();
            in = content.open();
            offset = 0;
        }
        in.skipNBytes(block.offset() - offset);
        int count = in.readNBytes(bytes, 0, block.length());
        offset = block.offset() + count;
        return count;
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
