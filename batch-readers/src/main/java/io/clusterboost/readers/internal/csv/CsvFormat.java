package io.clusterboost.readers.internal.csv;

import io.clusterboost.mapping.internal.shape.Shape;
import io.clusterboost.readers.internal.blocks.Content;
import io.clusterboost.readers.internal.file.BlockCutter;
import io.clusterboost.readers.internal.file.FileColumns;
import io.clusterboost.readers.internal.file.FileOptions;
import io.clusterboost.readers.internal.file.FilePlan;
import io.clusterboost.readers.internal.file.Format;
import io.clusterboost.readers.internal.file.Layout;
import io.clusterboost.readers.internal.file.PlannedFile;
import io.clusterboost.readers.internal.file.RecordFields;
import io.clusterboost.readers.internal.file.RecordParser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user said about CSV files.
 *
 * @param separators those among which to find a file's own
 * @param columns names in place of the header's; empty for none
 */
public record CsvFormat(List<Character> separators, char quote, boolean header, List<String> columns)
        implements Format {

    public static final CsvFormat USUAL = new CsvFormat(List.of(',', ';', '\t', '|'), '"', true, List.of());

    public CsvFormat separatedBy(char separator) {
        return new CsvFormat(List.of(separator), quote, header, columns);
    }

    public CsvFormat quotedBy(char mark) {
        return new CsvFormat(separators, mark, header, columns);
    }

    public CsvFormat withoutHeader() {
        return new CsvFormat(separators, quote, false, columns);
    }

    public CsvFormat withColumns(List<String> names) {
        return new CsvFormat(separators, quote, header, names);
    }

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public FilePlan cut(Content content, FileOptions options, Shape<?> shape) throws IOException {
        byte[] start = content.head();
        FirstLines head = new FirstLines(start, content.charset(), quote);
        FrameFinder frame = options.frame == null ? null : new FrameFinder(content, this, options.frame);
        Layout layout = frame == null
                ? new LayoutFinder(content.name(), head, this, shape).find()
                : frame.layout(head, start, shape);
        BlockCutter cutter = new BlockCutter(content, layout, start, options.maxRowBytes);
        // A wrong header need not wait for the scan.
        new FileColumns(content.name(), layout, options, shape).refuseUnmatched();
        FilePlan cut = cutter.cut();
        return frame == null ? cut : cut.with(frame.ends(cut));
    }

    @Override
    public boolean agreesWith(FilePlan plan, boolean framed) {
        Layout layout = plan.layout();
        return separators.contains(layout.dialect().separator())
                && quote == layout.dialect().quote()
                && (framed || header == (layout.headLines() > 0))
                && (columns.isEmpty() || columns.equals(layout.names()));
    }

    @Override
    public RecordParser parser(Layout layout, Charset charset, RecordFields into) {
        return new CsvParser(layout, charset, into);
    }

    @Override
    public @Nullable String faultOf(PlannedFile file, RecordFields fields, long line) {
        if (header && repeatsHeader(file.plan().layout().names(), file.columns().named() - 1, fields)) {
            return "the row repeats the header";
        }
        return TotalsRow.is(file, fields, line) ? "the row holds the totals of those above it" : null;
    }

    /** Files that were joined end to end have their header again, and columns of text would take it for a row. */
    private static boolean repeatsHeader(List<String> names, int last, RecordFields fields) {
        for (int field = last; field > 0; field--) {
            if (!fields.is(field, names.get(field))) {
                return false;
            }
        }
        return last > 0
                && fields.text(0).replace("\uFEFF", "").replace("\"", "").equals(names.get(0));
    }
}
