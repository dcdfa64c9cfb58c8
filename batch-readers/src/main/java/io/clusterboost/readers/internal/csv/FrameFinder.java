package io.clusterboost.readers.internal.csv;

import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.file.FilePlan;
import io.clusterboost.readers.internal.file.FrameRecords;
import io.clusterboost.readers.internal.file.FrameSpec;
import io.clusterboost.readers.internal.file.Layout;
import io.clusterboost.readers.internal.file.Records;
import java.util.List;
import java.util.stream.IntStream;

/** Finds a framed file's layout below its header record, and then its trailer. */
final class FrameFinder {

    private final Content content;
    private final CsvFormat format;
    private final FrameSpec<?, ?> frame;
    private List<String> header = List.of();

    FrameFinder(Content content, CsvFormat format, FrameSpec<?, ?> frame) {
        this.content = content;
        this.format = format;
        this.frame = frame;
    }

    Layout layout(FirstLines head, byte[] start, Shape<?> shape) {
        if (!frame.header().exists()) {
            return new LayoutFinder(content.name(), head, format, shape).find();
        }
        FirstLines.Row record = headerRecord(head);
        int lines = record.line() + record.lines();
        // Blanked and not cut off, so that lines and offsets stay what they are.
        byte[] rest = start.clone();
        for (int at = 0; at < head.offsetOf(lines); at++) {
            rest[at] = rest[at] == '\r' || rest[at] == '\n' ? rest[at] : (byte) ' ';
        }
        CsvFormat separated =
                record.fields().size() > 1 && !frame.header().tag().isEmpty()
                        ? format.separatedBy(record.dialect().separator())
                        : format;
        Layout found = new LayoutFinder(
                        content.name(), new FirstLines(rest, content.charset(), format.quote()), separated, shape)
                .find();
        header = withoutTag(
                frame.header(),
                head.row(record.line(), found.dialect().separator()).fields());
        return format.header()
                ? found
                : new Layout(
                        found.dialect(), found.names(), found.fewest(), found.width(), lines, head.offsetOf(lines));
    }

    /** In the plan so far, the trailer is the last row. */
    FrameRecords ends(FilePlan cut) {
        if (!frame.trailer().exists()) {
            return new FrameRecords(header, List.of(), 0);
        }
        List<String> last = List.of();
        long line = 0;
        for (int block = cut.blocks().size() - 1; line == 0 && block > 0; block--) {
            try (Records records = new Records(content, cut, format)) {
                for (boolean more = records.seek(cut.blocks().get(block).firstLine()); more; more = records.next()) {
                    line = records.line();
                    last = IntStream.range(0, records.fields().kept())
                            .mapToObj(records.fields()::text)
                            .toList();
                }
            }
        }
        if (!hasTag(frame.trailer(), last)) {
            throw FrameSpec.noTrailer(content.name(), line > 0 ? line : cut.lines(), beginning(frame.trailer()));
        }
        return new FrameRecords(header, withoutTag(frame.trailer(), last), line);
    }

    /** A tagged one may stand below a title. */
    private FirstLines.Row headerRecord(FirstLines head) {
        return IntStream.range(0, head.lines())
                .boxed()
                .flatMap(line -> format.separators().stream().map(separator -> head.row(line, separator)))
                .filter(row -> row.filled() > 0)
                .filter(row -> hasTag(frame.header(), row.fields()))
                .findFirst()
                .filter(row -> row.line() == 0 || isTitleAbove(head, row))
                .orElseThrow(() -> FrameSpec.noHeader(content.name(), beginning(frame.header())));
    }

    /** Rows above it would be dropped without a word. */
    private static boolean isTitleAbove(FirstLines head, FirstLines.Row record) {
        return IntStream.range(0, record.line())
                .allMatch(line -> head.row(line, record.dialect().separator()).filled() < 2);
    }

    private static boolean hasTag(FrameSpec.Part<?> part, List<String> fields) {
        return !fields.isEmpty()
                && (part.tag().isEmpty() || fields.get(0).strip().equalsIgnoreCase(part.tag()));
    }

    private static List<String> withoutTag(FrameSpec.Part<?> part, List<String> fields) {
        return fields.subList(part.tag().isEmpty() ? 0 : 1, fields.size());
    }

    private static String beginning(FrameSpec.Part<?> part) {
        return part.tag().isEmpty() ? "" : " whose first field is " + BadValueException.show(part.tag());
    }
}
