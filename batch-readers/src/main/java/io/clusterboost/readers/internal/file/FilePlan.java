package io.clusterboost.readers.internal.file;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.blocks.Punctuation;
import io.clusterboost.readers.internal.values.Convention;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that was decided about one file.
 *
 * @param size its length as stored
 * @param blocks the first holds the lines before the rows, and may be empty
 * @param conventions how each field's numbers or dates are spelled
 */
public record FilePlan(
        String name,
        long size,
        String charset,
        boolean seekable,
        @Nullable RemoteFacts remote,
        Layout layout,
        List<Block> blocks,
        long lines,
        List<Convention> conventions,
        FrameRecords ends) {

    FilePlan with(List<Convention> decided) {
        return new FilePlan(name, size, charset, seekable, remote, layout, blocks, lines, decided, ends);
    }

    public FilePlan with(Layout found) {
        return new FilePlan(name, size, charset, seekable, remote, found, blocks, lines, conventions, ends);
    }

    public FilePlan with(FrameRecords found) {
        return new FilePlan(name, size, charset, seekable, remote, layout, blocks, lines, conventions, found);
    }

    /** This plan under a restart's settings, which may decide what was open but not undo what rows were read by. */
    FilePlan under(Charset stored, FileColumns columns) {
        FileOptions options = columns.options();
        boolean agrees = charset.equals(stored.name())
                && options.format.agreesWith(this, options.frame != null)
                && (options.frame == null) == ends.equals(FrameRecords.NONE);
        List<Convention> decided = new ArrayList<>(conventions);
        for (Binding.Slot slot : columns.binding().slots()) {
            Convention planned = conventions.get(slot.source());
            Convention given = columns.given(slot).orElse(planned);
            agrees &= planned == Convention.OPEN || planned == given;
            decided.set(slot.source(), given);
        }
        if (!agrees) {
            throw new BadDataException("The settings for " + name + " contradict those that this run began with."
                    + " Put them back, or start a new run.");
        }
        return with(decided);
    }

    /** The index of the block of rows in which this line begins; the number of blocks if there are no rows. */
    int blockOf(long line) {
        int low = 1;
        for (int high = blocks.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (blocks.get(middle).firstLine() <= line) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The blocks of rows, in runs for several threads to scan. */
    public List<List<Block>> stretches() {
        int length = blocks.size() / (seekable ? 4 * Runtime.getRuntime().availableProcessors() : 1) + 1;
        return IntStream.iterate(1, from -> from < blocks.size(), from -> from + length)
                .mapToObj(from -> blocks.subList(from, Math.min(blocks.size(), from + length)))
                .toList();
    }

    /**
     * The lines after which the file may be cut in place of this one, the best first. Each part of a file that cannot
     * seek would have to read all that comes before it, and two nodes would both fetch a remote block that was cut.
     */
    long[] cutsNear(long line) {
        if (!seekable || blocks.size() < 2) {
            return new long[] {lines, 0};
        }
        if (remote == null) {
            return new long[] {line};
        }
        int block = blockOf(line);
        return new long[] {
            block + 1 < blocks.size() ? blocks.get(block + 1).firstLine() - 1 : lines,
            blocks.get(block).firstLine() - 1
        };
    }

    /** One line of text. */
    String encode() {
        Punctuation dialect = layout.dialect();
        // Release 0.1.0 takes anything but "true" for false, and then reads from the top.
        String access = remote == null ? "" + seekable : seekable + "," + StoredText.join(remote.encode());
        List<Object> values = new ArrayList<>(List.of(name, size, charset, access, lines));
        values.addAll(ends.encode());
        values.addAll(List.of(
                dialect.separator(),
                dialect.quote(),
                dialect.padded(),
                layout.fewest() == 0 ? layout.width() : layout.fewest() + "-" + layout.width(),
                layout.names().size()));
        for (int field = 0; field < layout.names().size(); field++) {
            values.addAll(List.of(layout.names().get(field), conventions.get(field)));
        }
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            long next = index + 1 < blocks.size() ? blocks.get(index + 1).firstLine() : lines + 1;
            values.addAll(List.of(
                    block.length(), next - block.firstLine(), HexFormat.of().toHexDigits(block.checksum())));
        }
        return StoredText.join(values.stream().map(Object::toString).toList());
    }

    static FilePlan decode(String text) {
        Iterator<String> values = StoredText.split(text).iterator();
        String name = values.next();
        long size = Long.parseLong(values.next());
        String charset = values.next();
        String[] access = values.next().split(",", 2);
        boolean seekable = Boolean.parseBoolean(access[0]);
        RemoteFacts remote = access.length > 1 ? RemoteFacts.decode(StoredText.split(access[1])) : null;
        long lines = Long.parseLong(values.next());
        FrameRecords ends = FrameRecords.decode(values);
        Punctuation dialect =
                new Punctuation(values.next().charAt(0), values.next().charAt(0), Boolean.parseBoolean(values.next()));
        String[] widths = values.next().split("-", -1);
        int fewest = widths.length > 1 ? Integer.parseInt(widths[0]) : 0;
        int width = Integer.parseInt(widths[widths.length - 1]);
        List<String> names = new ArrayList<>();
        List<Convention> conventions = new ArrayList<>();
        for (int count = Integer.parseInt(values.next()); count > 0; count--) {
            names.add(values.next());
            conventions.add(Convention.valueOf(values.next()));
        }
        List<Block> blocks = new ArrayList<>();
        for (long offset = 0, line = 1; values.hasNext(); ) {
            int length = Integer.parseInt(values.next());
            long blockLines = Long.parseLong(values.next());
            blocks.add(new Block(offset, length, line, HexFormat.fromHexDigits(values.next())));
            offset += length;
            line += blockLines;
        }
        int headLines = (int) (blocks.size() > 1 ? blocks.get(1).firstLine() - 1 : lines);
        Layout layout = new Layout(
                dialect, names, fewest, width, headLines, blocks.get(0).length());
        return new FilePlan(name, size, charset, seekable, remote, layout, blocks, lines, conventions, ends);
    }
}
