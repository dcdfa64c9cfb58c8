package io.clusterboost.readers.internal.file;

import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.blocks.RecordScanner;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Collections;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Walks over one file's records that are not blank, and verifies each block before parsing it. */
public final class Records implements AutoCloseable {

    /** A row may be far wider than the header and still be shown in full as a bad row. */
    private static final int SPARE_FIELDS = 256;

    private final Content content;
    private final FilePlan plan;
    private final RecordFields fields;
    private Iterator<RecordFields> parser = Collections.emptyIterator();
    private byte[] bytes = new byte[0];
    private @Nullable InputStream in;
    private long offset;
    private int nextBlock = 1;
    private long blockLine;
    private long line;

    public Records(Content content, FilePlan plan) {
        this.content = content;
        this.plan = plan;
        this.fields = new RecordFields(plan.layout().width() + SPARE_FIELDS);
    }

    public RecordFields fields() {
        return fields;
    }

    /** The line on which the current record begins. */
    public long line() {
        return line;
    }

    public boolean next() {
        do {
            while (!parser.hasNext()) {
                if (nextBlock >= plan.blocks().size()) {
                    return false;
                }
                Block block = plan.blocks().get(nextBlock++);
                Reader text = new InputStreamReader(
                        new ByteArrayInputStream(load(block), 0, block.length()), content.charset());
                parser = plan.layout().dialect().parser().build(fields, text).iterator();
                blockLine = block.firstLine();
            }
            parser.next();
        } while (isBlank());
        fields.fillUp(plan.layout(), plan.layout().names().size());
        line = blockLine + fields.line() - 1;
        return line != plan.ends().trailerLine();
    }

    /** Moves to the first record that begins on this line or later. */
    public boolean seek(long wanted) {
        int block = plan.blockOf(wanted);
        if (wanted < line || block >= nextBlock) {
            parser = Collections.emptyIterator();
            nextBlock = block;
            line = 0;
        }
        while (line < wanted) {
            if (!next()) {
                return false;
            }
        }
        return line != plan.ends().trailerLine();
    }

    /** Reads a block, and fails unless it is what was planned. */
    public byte[] load(Block block) {
        try {
            if (in == null || block.offset() < offset) {
                close();
                in = content.open();
                offset = 0;
            }
            in.skipNBytes(block.offset() - offset);
            int room = block.length() + RecordScanner.SLACK;
            bytes = bytes.length < room ? new byte[room + room / 16] : bytes;
            offset = block.offset() + in.readNBytes(bytes, 0, block.length());
        } catch (EOFException shorter) {
            throw content.changed();
        } catch (IOException failure) {
            throw content.unreadable(failure);
        }
        if (offset != block.offset() + block.length() || !block.matches(bytes)) {
            throw content.changed();
        }
        return bytes;
    }

    /** Quotes around nothing are a value, in a row that is as wide as the header. */
    private boolean isBlank() {
        return fields.blankFrom(0)
                && fields.count() == fields.kept()
                && !(fields.count() >= plan.layout().width()
                        && IntStream.range(0, plan.layout().width()).anyMatch(fields::quoted));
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
