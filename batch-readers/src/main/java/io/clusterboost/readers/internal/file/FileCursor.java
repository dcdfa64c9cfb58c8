package io.clusterboost.readers.internal.file;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.page.Fetches;
import io.clusterboost.readers.internal.page.ListPage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the records that begin within a range of lines. */
public final class FileCursor<T> implements Cursor<T> {

    private final FileWalk walk;
    private final Fetches fetches;
    private long[] lines = new long[0];
    private boolean sawBadRow;
    private List<String> kept = List.of();

    /** The values of the kept columns, row after row. */
    private List<@Nullable Object> values = List.of();

    public FileCursor(PlannedFiles files, Range range, Fetches fetches) {
        this.walk = new FileWalk(files, range);
        this.fetches = fetches;
    }

    @Override
    public void keepValuesOf(List<String> columns) {
        kept = columns;
    }

    @Override
    public Page<T> next(int maxRows, long maxBytes) {
        long from = walk.position();
        lines = new long[(int) Math.max(1, Math.min(Math.min(maxRows, 1 << 16), walk.linesLeft()))];
        List<Object> rows = new ArrayList<>(lines.length);
        values = new ArrayList<>(lines.length * kept.size());
        PageLog pages = new PageLog();
        fetches.run(pages, () -> read(rows, maxRows, maxBytes));
        return new Rows(rows, lines, values, walk.position() - from, pages);
    }

    private int read(List<Object> rows, int maxRows, long maxBytes) {
        FileWalk.OpenFile indexed = null;
        int[] indexes = {};
        for (long bytes = 0; rows.size() < maxRows && (rows.isEmpty() || bytes < maxBytes); ) {
            FileWalk.OpenFile open = walk.advance();
            if (open == null) {
                break;
            }
            Object row = open.row();
            sawBadRow |= row instanceof BadRow;
            if (!open.equals(indexed)) {
                indexed = open;
                indexes = open.rows.indexesOf(kept);
            }
            for (int index : indexes) {
                values.add(open.rows.value(index));
            }
            if (rows.size() == lines.length) {
                lines = Arrays.copyOf(lines, 2 * lines.length);
            }
            lines[rows.size()] = walk.position();
            rows.add(row);
            bytes += open.bytes();
        }
        return rows.size();
    }

    @Override
    public void close() {
        walk.close();
    }

    private final class Rows extends ListPage<T> {

        private final long[] lines;
        private final List<@Nullable Object> values;
        private final long size;

        Rows(List<Object> rows, long[] lines, List<@Nullable Object> values, long size, PageLog pages) {
            super(rows, sawBadRow, walk.linesLeft() <= 0, pages);
            this.lines = lines;
            this.values = values;
            this.size = size;
        }

        @Override
        public @Nullable Object valueOf(int index, String column) {
            return values.get(index * kept.size() + kept.indexOf(column));
        }

        @Override
        public String positionAfter(int index) {
            return Long.toString(lines[index]);
        }

        @Override
        public String placeOf(int index) {
            return walk.placeOf(lines[index]);
        }

        @Override
        public Map<String, @Nullable String> fieldsOf(int index) {
            return walk.asWritten(lines[index]);
        }

        @Override
        public long size() {
            return size;
        }
    }
}
