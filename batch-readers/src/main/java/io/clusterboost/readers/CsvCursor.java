package io.clusterboost.readers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the records that begin within a range of lines. */
final class CsvCursor<T> implements Cursor<T> {

    private final CsvFiles files;
    private final Fetches fetches;
    private final long through;
    private long position;
    private long[] lines = new long[0];
    private boolean sawBadRow;
    private @Nullable OpenFile current;

    /** Few rows are ever asked for as they were written, so they are parsed again and not kept. */
    private @Nullable OpenFile replay;

    CsvCursor(CsvFiles files, Range range, Fetches fetches) {
        this.files = files;
        this.fetches = fetches;
        this.position = files.start(range);
        this.through = files.end(range);
    }

    @Override
    public Batch<T> next(int maxRows, long maxBytes) {
        long from = position;
        lines = new long[(int) Math.max(1, Math.min(Math.min(maxRows, 1 << 16), through - position))];
        List<Object> rows = new ArrayList<>(lines.length);
        PageLog pages = new PageLog();
        fetches.run(pages, () -> read(rows, maxRows, maxBytes));
        return new Rows(rows, lines, position - from, pages);
    }

    private int read(List<Object> rows, int maxRows, long maxBytes) {
        for (long bytes = 0; rows.size() < maxRows && (rows.isEmpty() || bytes < maxBytes); ) {
            OpenFile open = advance();
            if (open == null) {
                break;
            }
            Fields fields = open.records.fields();
            Object row = open.rows.read(fields, open.records.line());
            sawBadRow |= row instanceof BadRow;
            if (rows.size() == lines.length) {
                lines = Arrays.copyOf(lines, 2 * lines.length);
            }
            lines[rows.size()] = position;
            rows.add(row);
            bytes += (fields.kept() + 2L) * Sizes.VALUE_BYTES + 2L * fields.start(fields.kept());
        }
        return rows.size();
    }

    /** Moves to the next record, and gives its file; or null at the end of the range. */
    private @Nullable OpenFile advance() {
        while (position < through) {
            boolean found;
            if (current != null && position < current.end) {
                found = current.records.next();
            } else {
                current = reopened(current, position + 1);
                found = current.records.seek(position + 1 - current.before);
            }
            long line = found ? current.before + current.records.line() : current.end;
            position = Math.min(line, through);
            if (found && line <= through) {
                return current;
            }
        }
        return null;
    }

    private OpenFile reopened(@Nullable OpenFile open, long line) {
        if (open != null && line > open.before && line <= open.end) {
            return open;
        }
        if (open != null) {
            open.records.close();
        }
        return new OpenFile(files, files.fileOf(line));
    }

    @Override
    public void close() {
        for (OpenFile open : Arrays.asList(current, replay)) {
            if (open != null) {
                open.records.close();
            }
        }
    }

    private static final class OpenFile {

        final CsvFile file;
        final Records records;
        final CsvRows rows;
        final long before;
        final long end;

        OpenFile(CsvFiles files, int index) {
            this.file = files.all().get(index);
            this.records = file.records();
            this.rows = new CsvRows(file);
            this.before = files.linesBefore(index);
            this.end = files.linesBefore(index + 1);
        }
    }

    private final class Rows extends ListBatch<T> {

        private final long[] lines;
        private final long size;

        Rows(List<Object> rows, long[] lines, long size, PageLog pages) {
            super(rows, sawBadRow, position >= through, pages);
            this.lines = lines;
            this.size = size;
        }

        @Override
        public String positionAfter(int index) {
            return Long.toString(lines[index]);
        }

        @Override
        public String placeOf(int index) {
            int file = files.fileOf(lines[index]);
            return CsvRows.place(files.all().get(file), lines[index] - files.linesBefore(file));
        }

        @Override
        public Map<String, @Nullable String> fieldsOf(int index) {
            OpenFile open = reopened(replay, lines[index]);
            replay = open;
            open.records.seek(lines[index] - open.before);
            return CsvRows.asWritten(open.file, open.records.fields());
        }

        @Override
        public long size() {
            return size;
        }
    }
}
