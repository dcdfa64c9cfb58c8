package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.storage.StoredFile;
import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.blocks.RecordScanner;
import io.clusterboost.readers.internal.blocks.RecordScanner.Scan;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a file into blocks in one pass. What would make its records doubtful is found here, before any is written. */
public final class BlockCutter {

    /** About this many keep the plan short, and a restart's or a split's first read small. */
    private static final int BLOCKS = 1000;

    /** Each block of a remote file is a request, unless the file is streamed. */
    private static final int REMOTE_BLOCKS = 64;

    private static final int SMALLEST = 64 << 10;
    private static final int LARGEST = 4 << 20;

    private static final String IF_QUOTES_ARE_TEXT =
            " If this file's quotes are plain text, set noQuotes (on a command line, quote=none).";

    private final Content content;
    private final Layout layout;
    private final int maxRowBytes;
    private final List<Block> blocks = new ArrayList<>();
    private long offset;
    private long line = 1;

    /** Starts with the block that holds the lines before the rows. */
    public BlockCutter(Content content, Layout layout, byte[] head, int maxRowBytes) {
        this.content = content;
        this.layout = layout;
        this.maxRowBytes = maxRowBytes;
        add(head, layout.headBytes(), layout.headLines(), false);
    }

    public FilePlan cut() throws IOException {
        StoredFile.State state = content.file().look();
        long size = state.size();
        int count = content.file().isRemote() && !content.isStreamed() ? REMOTE_BLOCKS : BLOCKS;
        int usual = (int) Math.min(
                maxRowBytes, Math.max(SMALLEST, Math.min(LARGEST, (content.gzip() ? 8 * size : size) / count)));
        RecordScanner scanner = new RecordScanner(layout.dialect());
        byte[] bytes = new byte[0];
        try (InputStream in = content.open()) {
            in.skipNBytes(offset);
            for (int length = 0, wanted = usual; ; ) {
                bytes = bytes.length < wanted + RecordScanner.SLACK
                        ? Arrays.copyOf(bytes, wanted + RecordScanner.SLACK)
                        : bytes;
                length += in.readNBytes(bytes, length, wanted - length);
                Scan scan = scanner.scan(bytes, length);
                boolean finished = length < wanted;
                requireSound(scan, finished, length);
                if (finished) {
                    add(bytes, length, scan.lines() + (scan.end() < length ? 1 : 0), scan.ascii());
                    return new FilePlan(
                            content.name(),
                            size,
                            content.stored().name(),
                            state.ranges() && content.isPlain(),
                            remoteFacts(state),
                            layout,
                            blocks,
                            line - 1,
                            List.of(),
                            FrameRecords.NONE);
                }
                add(bytes, scan.end(), scan.lines(), scan.ascii());
                length -= scan.end();
                System.arraycopy(bytes, scan.end(), bytes, 0, length);
                wanted = (int) Math.min(maxRowBytes, Math.max(usual, 2L * length));
            }
        }
    }

    /** A server that takes no ranges may make the file anew for each request, and date it so. */
    private @Nullable RemoteFacts remoteFacts(StoredFile.State state) {
        return content.file().isRemote()
                ? new RemoteFacts(content.gzip(), content.skipped(), state.ranges() ? state.version() : "")
                : null;
    }

    private void requireSound(Scan scan, boolean finished, int length) {
        long at = line + scan.lines();
        if (scan.strayQuote()) {
            throw fault(
                    at,
                    "text follows a closing quote. Either a quote is not closed,"
                            + " or one within a field is not doubled." + IF_QUOTES_ARE_TEXT);
        }
        if (finished && scan.inQuotes()) {
            throw fault(at, "a quote is never closed." + IF_QUOTES_ARE_TEXT);
        }
        if (scan.end() == 0 && length >= maxRowBytes) {
            throw fault(
                    at,
                    "the row is longer than " + maxRowBytes + " bytes"
                            + (scan.inQuotes() ? ", most likely because a quote is never closed" : "")
                            + ". The limit is the setting maxRowBytes." + (scan.inQuotes() ? IF_QUOTES_ARE_TEXT : ""));
        }
    }

    private void add(byte[] bytes, int length, int lines, boolean ascii) {
        if (!ascii) {
            requireDecodable(bytes, length);
        }
        if (length > 0 || blocks.isEmpty()) {
            blocks.add(Block.of(offset, bytes, length, line));
            offset += length;
            line += lines;
        }
    }

    private void requireDecodable(byte[] bytes, int length) {
        CharsetDecoder decoder = content.charset().newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, 0, length);
        CharBuffer discarded = CharBuffer.allocate(8192);
        CoderResult result;
        do {
            result = decoder.decode(in, discarded.clear(), true);
        } while (result.isOverflow());
        if (result.isError()) {
            long bad = line;
            for (int at = 0; at < in.position(); at++) {
                bad += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
            }
            throw fault(
                    bad,
                    "the text is not valid " + content.stored()
                            + ". Set the charset that it was saved in, such as windows-1252.");
        }
    }

    private BadDataException fault(long at, String problem) {
        return new BadDataException(content.name() + ", line " + at + ": " + problem);
    }
}
