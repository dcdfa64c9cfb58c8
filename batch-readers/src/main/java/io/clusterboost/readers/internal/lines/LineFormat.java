package io.clusterboost.readers.internal.lines;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.internal.blocks.Block;
import io.clusterboost.readers.internal.blocks.BlockReader;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.blocks.Punctuation;
import io.clusterboost.readers.internal.file.BlockCutter;
import io.clusterboost.readers.internal.file.FileOptions;
import io.clusterboost.readers.internal.file.FilePlan;
import io.clusterboost.readers.internal.file.Format;
import io.clusterboost.readers.internal.file.FrameRecords;
import io.clusterboost.readers.internal.file.FrameSpec;
import io.clusterboost.readers.internal.file.Layout;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.RecordParser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A format with one record on each line. This finds the header record and the trailer, and refuses a file cut short. */
abstract class LineFormat implements Format {

    /** One line of a file, counted from 1. */
    record Line(long number, String text, boolean hasLineEnd) {}

    abstract Punctuation punctuation();

    /** The lines at the top that are not read. */
    abstract int skippedLines();

    abstract boolean hasTag(String line, String tag);

    /** Ends a sentence that says which record was looked for. */
    abstract String describeTag(String tag);

    /**
     * The values of a header record or a trailer, by name.
     *
     * @throws BadDataException if the line is no such record, saying why
     */
    abstract Map<String, String> valuesOf(Line line, boolean trailer);

    /** Whether this line, with which the rows end, has lost its end. It may be blank if it has no line end. */
    abstract boolean isCutShort(Line last);

    /** The names of the fields, given a plan that lacks only them. */
    abstract List<String> names(Content content, FilePlan plan, FileOptions options, Shape<?> shape);

    /** Refuses a file of another kind by its first line that is not blank. */
    void requireKind(String file, String firstLine) {}

    @Override
    public final FilePlan cut(Content content, FileOptions options, Shape<?> shape) throws IOException {
        FrameSpec<?, ?> frame = options.frame;
        byte[] head = content.head();
        Optional<Line> first = firstLine(head, content.charset());
        first.ifPresent(line -> requireKind(content.name(), line.text()));
        List<String> header = List.of();
        int headLines = skippedLines();
        if (frame != null && frame.header().exists()) {
            Line line = first.filter(found -> isTagged(found, frame.header()))
                    .orElseThrow(() -> FrameSpec.noHeader(content.name(), expected(frame.header())));
            header = values(content.name(), line, frame.header(), false);
            headLines = (int) line.number();
        }
        FilePlan plan =
                new BlockCutter(content, below(headLines, head, content.name()), head, options.maxRowBytes).cut();
        plan = plan.with(ends(content, plan, header, frame));
        List<String> names = names(content, plan, options, shape);
        return plan.with(new Layout(
                punctuation(),
                names,
                0,
                names.size(),
                plan.layout().headLines(),
                plan.layout().headBytes()));
    }

    @Override
    public boolean agreesWith(FilePlan plan, boolean framed) {
        return plan.layout().dialect().equals(punctuation())
                && (framed || plan.layout().headLines() == skippedLines());
    }

    private Optional<Line> firstLine(byte[] head, Charset charset) {
        TextLines lines = new TextLines(charset);
        for (lines.begin(head, head.length); lines.next(); ) {
            if (lines.number() > skippedLines() && !lines.isBlank()) {
                return Optional.of(new Line(lines.number(), lines.line(), lines.hasLineEnd()));
            }
        }
        return Optional.empty();
    }

    /** A layout with no fields yet, whose rows begin below so many lines. */
    private Layout below(int headLines, byte[] head, String file) {
        // In this charset an offset in the text is one in the bytes.
        TextLines lines = new TextLines(ISO_8859_1);
        lines.begin(head, head.length);
        for (int line = 0; line < headLines; line++) {
            if (!lines.next() || (head.length == Content.HEAD_BYTES && lines.to() >= head.length - 1)) {
                throw new BadDataException(
                        file + " does not have the " + headLines + " lines before its rows within its first megabyte.");
            }
        }
        return new Layout(punctuation(), List.of(), 0, 0, headLines, lines.next() ? lines.from() : head.length);
    }

    private FrameRecords ends(Content content, FilePlan plan, List<String> header, @Nullable FrameSpec<?, ?> frame) {
        Line last = null;
        TextLines lines = new TextLines(content.charset());
        try (BlockReader blocks = new BlockReader(content, plan.seekable(), plan.blocks())) {
            for (int index = plan.blocks().size() - 1; last == null && index > 0; index--) {
                Block block = plan.blocks().get(index);
                for (lines.begin(blocks.load(block), block.length()); lines.next(); ) {
                    Line line = new Line(block.firstLine() + lines.number() - 1, lines.line(), lines.hasLineEnd());
                    last = !lines.isBlank() || (!line.hasLineEnd() && isCutShort(line)) ? line : last;
                }
            }
        }
        if (frame != null && frame.trailer().exists()) {
            if (last == null || !isTagged(last, frame.trailer())) {
                throw FrameSpec.noTrailer(
                        content.name(), last == null ? plan.lines() : last.number(), expected(frame.trailer()));
            }
            return new FrameRecords(header, values(content.name(), last, frame.trailer(), true), last.number());
        }
        if (last != null && isCutShort(last)) {
            throw new BadDataException(content.name() + ", line " + last.number()
                    + ": the file ends within a row, so it has been cut short." + remedyForShortEnd(last));
        }
        return new FrameRecords(header, List.of(), 0);
    }

    /** What to say beyond that the file should be sent again. */
    String remedyForShortEnd(Line last) {
        return "";
    }

    /** In the order of the record's components. */
    private List<String> values(String file, Line line, FrameSpec.Part<?> part, boolean trailer) {
        try {
            Map<String, String> found = valuesOf(line, trailer);
            List<String> names = List.copyOf(found.keySet());
            List<String> values = new ArrayList<>();
            for (String wanted : Shape.of(part.type()).namesInOrder()) {
                int index = ColumnNames.indexOf(wanted, names);
                if (index < 0) {
                    throw new BadDataException("it has no " + wanted + ", only " + BadValueException.showAll(names));
                }
                values.add(found.get(names.get(index)));
            }
            return values;
        } catch (BadDataException unfit) {
            throw new BadDataException(
                    file + ", line " + line.number() + ": the " + (trailer ? "trailer" : "header record") + " is no "
                            + part.type().getSimpleName() + ", as " + unfit.getMessage() + ".");
        }
    }

    private boolean isTagged(Line line, FrameSpec.Part<?> part) {
        return part.tag().isEmpty() || hasTag(line.text(), part.tag());
    }

    private String expected(FrameSpec.Part<?> part) {
        return part.tag().isEmpty() ? "" : describeTag(BadValueException.show(part.tag()));
    }

    /** Parses one line by itself. */
    static RecordFields parse(RecordParser parser, RecordFields fields, String line) {
        byte[] bytes = line.getBytes(UTF_8);
        parser.begin(bytes, bytes.length);
        if (!parser.next()) {
            fields.refuse("the line is blank", new char[0], 0, 0);
        }
        return fields;
    }
}
