package io.clusterboost.readers.internal.file;

import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.blocks.BlockReader;
import io.clusterboost.readers.internal.blocks.Content;
import java.util.List;

/** Walks over one file's records that are not blank, and verifies each block before parsing it. */
public final class Records implements AutoCloseable {

    /** A row may be far wider than the header and still be shown in full as a bad row. */
    private static final int SPARE_FIELDS = 256;

    private final FilePlan plan;
    private final BlockReader blocks;
    private final RecordFields fields;
    private final RecordParser parser;
    private boolean inBlock;
    private int nextBlock = 1;
    private int endBlock;
    private long blockLine;
    private long line;

    public Records(Content content, FilePlan plan, Format format) {
        this.plan = plan;
        this.endBlock = plan.blocks().size();
        this.blocks = new BlockReader(content, plan.seekable(), plan.blocks());
        this.fields = new RecordFields(plan.layout().width() + SPARE_FIELDS);
        this.parser = format.parser(plan.layout(), content.charset(), fields);
    }

    public RecordFields fields() {
        return fields;
    }

    /** The line on which the current record begins. */
    public long line() {
        return line;
    }

    boolean hasTag(String tag) {
        return parser.hasTag(tag);
    }

    /** Before the first record, limits the walk to one of {@link FilePlan#stretches}. */
    public void keepTo(List<Block> stretch) {
        nextBlock = plan.blocks().indexOf(stretch.get(0));
        endBlock = nextBlock + stretch.size();
        blocks.expectThrough(stretch.get(stretch.size() - 1));
    }

    /** Says that the walk will go on to this line, or to the end if the file has fewer. */
    void expectThrough(long lastLine) {
        blocks.expectThrough(
                plan.blocks().get(Math.min(plan.blockOf(lastLine), plan.blocks().size() - 1)));
    }

    public boolean next() {
        while (!inBlock || !parser.next()) {
            inBlock = nextBlock < endBlock;
            if (!inBlock) {
                return false;
            }
            Block block = plan.blocks().get(nextBlock++);
            parser.begin(load(block), block.length());
            blockLine = block.firstLine();
        }
        line = blockLine + fields.line() - 1;
        return line != plan.ends().trailerLine();
    }

    /** Moves to the first record that begins on this line or later. */
    public boolean seek(long wanted) {
        int block = plan.blockOf(wanted);
        if (wanted < line || block >= nextBlock) {
            inBlock = false;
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
        return blocks.load(block);
    }

    @Override
    public void close() {
        blocks.close();
    }
}
