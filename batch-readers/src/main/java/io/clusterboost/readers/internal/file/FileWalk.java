package io.clusterboost.readers.internal.file;

import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.page.Sizes;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks over the records that begin within a range of lines, from one file to the next. */
public final class FileWalk implements AutoCloseable {

    private final PlannedFiles files;
    private final long through;
    private long position;
    private @Nullable OpenFile current;

    /** Few rows are ever asked for as they were written, so they are parsed again and not kept. */
    private @Nullable OpenFile replay;

    public FileWalk(PlannedFiles files, Range range) {
        this.files = files;
        this.position = files.start(range);
        this.through = files.end(range);
    }

    /** The line of the current record, or the end of the range. */
    public long position() {
        return position;
    }

    long linesLeft() {
        return through - position;
    }

    /** Moves to the next record, and gives its file; or null at the end of the range. */
    public @Nullable OpenFile advance() {
        while (position < through) {
            boolean found;
            if (current != null && position < current.end) {
                found = current.records.next();
            } else {
                current = reopened(current, position + 1);
                current.records.expectThrough(through - current.before);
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

    public String placeOf(long line) {
        int file = files.fileOf(line);
        return FileRows.place(files.all().get(file), line - files.linesBefore(file));
    }

    public Map<String, @Nullable String> asWritten(long line) {
        OpenFile open = reopened(replay, line);
        replay = open;
        open.records.seek(line - open.before);
        return FileRows.asWritten(open.file, open.records.fields());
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

    /** One of the files, standing on a record. */
    public static final class OpenFile {

        public final PlannedFile file;
        public final Records records;
        final FileRows rows;
        private final long before;
        private final long end;

        private OpenFile(PlannedFiles files, int index) {
            this.file = files.all().get(index);
            this.records = file.records();
            this.rows = new FileRows(file);
            this.before = files.linesBefore(index);
            this.end = files.linesBefore(index + 1);
        }

        /** The item, or a {@code BadRow}. */
        public Object row() {
            return rows.read(records.fields(), records.line());
        }

        /** The heap that the item takes, roughly. */
        public long bytes() {
            RecordFields fields = records.fields();
            return (fields.kept() + 2L) * Sizes.VALUE_BYTES + 2L * fields.length();
        }
    }
}
