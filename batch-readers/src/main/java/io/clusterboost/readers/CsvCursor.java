package io.clusterboost.readers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the records that begin within a range of lines. */
final class CsvCursor<T> implements Cursor<T> {

    private final CsvWalk walk;
    private final Fetches fetches;
    private long[] lines = new long[0];
    private boolean sawBadRow;

    CsvCursor(CsvFiles files, Range range, Fetches fetches) {
        this.walk = new CsvWalk(files, range);
        this.fetches = fetches;
    }

    @Override
    public Batch<T> next(int maxRows, long maxBytes) {
        long from = walk.position();
        lines = new long[(int) Math.max(1, Math.min(Math.min(maxRows, 1 << 16), walk.linesLeft()))];
        List<Object> rows = new ArrayList<>(lines.length);
        PageLog pages = new PageLog();
        fetches.run(pages, () -> read(rows, maxRows, maxBytes));
        return new Rows(rows, lines, walk.position() - from, pages);
    }

    private int read(List<Object> rows, int maxRows, long maxBytes) {
        for (long bytes = 0; rows.size() < maxRows && (rows.isEmpty() || bytes < maxBytes); ) {
            CsvWalk.OpenFile open = walk.advance();
            if (open == null) {
                break;
            }
            Object row = open.row();
            sawBadRow |= row instanceof BadRow;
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

    private final class Rows extends ListBatch<T> {

        private final long[] lines;
        private final long size;

        Rows(List<Object> rows, long[] lines, long size, PageLog pages) {
            super(rows, sawBadRow, walk.linesLeft() <= 0, pages);
            this.lines = lines;
            this.size = size;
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
