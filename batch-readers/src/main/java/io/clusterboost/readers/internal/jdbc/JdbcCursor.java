package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.copy.CopyStatement;
import io.clusterboost.readers.internal.page.Fetches;
import io.clusterboost.readers.internal.page.ListPage;
import io.clusterboost.readers.internal.query.Clause;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.OpenQuery;
import io.clusterboost.readers.internal.query.OpenQuery.Flow;
import io.clusterboost.readers.internal.query.Selection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a range page by page: each page a query that starts after the last key, or a fetch from one long query. */
public final class JdbcCursor<T> implements Cursor<T> {

    /** Where rows can be of any size, the driver holds no more than this many, and about this much. */
    private static final int PIECE_ROWS = 1000;

    private static final long PIECE_BYTES = 4 << 20;

    /** Under a snapshot no row goes stale, and each query costs more, so small chunks share a page. */
    private static final int FEWEST_SNAPSHOT_ROWS = 5000;

    /** A {@code COPY} takes two more round trips than a prepared statement, which a smaller page does not repay. */
    private static final long WORTH_COPYING_BYTES = 512 << 10;

    private final RowReader reader;
    private final Fetches fetches;
    private final Selection selection;
    private final String selectList;
    private final boolean streamed;
    private final boolean onePass;
    private final boolean unbounded;
    private final boolean exactInBinary;
    private final int pageSize;
    private final long maxRows;

    // Rows that were fetched; the first `given` of them have gone into batches.
    private List<Object> rows = new ArrayList<>();
    private List<@Nullable Object> keys = new ArrayList<>();
    private int given;

    private Range rest;
    private long fetched;
    private long singlyUntil;
    private long rowBytes;
    private boolean sawBadRow;
    private boolean exhausted;
    private @Nullable RowStream stream;
    private String route = "";

    /** The reader, for as long as nothing has ruled {@code COPY} out. */
    private @Nullable BoundReader copying;

    private boolean inCopy;

    public JdbcCursor(RowReader reader, JdbcOptions options, Range range) {
        this.reader = reader;
        this.fetches = options.fetches();
        this.selection = reader.selection;
        this.selectList = reader.selectList();
        this.onePass = options.onePass;
        this.streamed = options.streamed || !selection.key().exists();
        this.unbounded = reader.unbounded();
        this.exactInBinary = reader.exactInBinary();
        this.pageSize = options.pageSize;
        // With a key, the limit is the end of the last range.
        this.maxRows = selection.key().exists() ? JdbcOptions.ALL_ROWS : options.maxRows;
        this.rest = range;
        // A COPY costs the server more, and gains by letting it work ahead. Several threads keep it busy anyway.
        boolean sideBySide = options.trailed && options.threads > 1 && !unbounded;
        this.copying = reader instanceof BoundReader bound
                        && !sideBySide
                        && bound.readsPlainly()
                        && CopyStatement.suits(selection)
                ? bound
                : null;
        this.rowBytes = unbounded ? 32 << 10 : 256;
    }

    @Override
    public Page<T> next(int wanted, long maxBytes) {
        PageLog pages = new PageLog();
        if (rows.size() - given < wanted) {
            // New lists cost the collector less than stores into old ones.
            rows = new ArrayList<>(rows.subList(given, rows.size()));
            keys = new ArrayList<>(keys.subList(given, keys.size()));
            given = 0;
            long start = reader.bytes;
            while (!exhausted && rows.size() < wanted && (rows.isEmpty() || reader.bytes - start < maxBytes)) {
                long room = Math.max(1, maxBytes - (reader.bytes - start));
                int fewest = selection.snapshot() == null || streamed ? 0 : FEWEST_SNAPSHOT_ROWS;
                long fitting = Math.min(Math.max(fewest, wanted - rows.size()), room / rowBytes + 1);
                int size = pageSize > 0 ? pageSize : (int) (streamed ? Math.min(fitting, pieceRows()) : fitting);
                fetches.run(pages, () -> fetchOrExplain(size, pageSize > 0 ? Long.MAX_VALUE : room));
            }
        }
        int from = given;
        given += Math.min(wanted, rows.size() - given);
        return new Rows(from, given, pages);
    }

    /** Where the heap runs out, goes over the page again row by row, to name the one that does not fit. */
    private int fetchOrExplain(int wanted, long room) {
        int size = fetched < singlyUntil ? 1 : wanted;
        try {
            return fetch(size, room);
        } catch (RuntimeException | OutOfMemoryError failure) {
            if (!RowTooLargeException.isBehind(failure)) {
                throw failure;
            }
            Object last = keys.isEmpty() || reader.trail != null ? null : keys.get(keys.size() - 1);
            rest = last == null ? rest : new Range(selection.key().position(last), rest.through());
            // Only a driver that has caught the error itself leaves its connection fit to go on with. A COPY discards
            // it.
            boolean narrowable = !streamed && (inCopy || failure instanceof RuntimeException);
            if (narrowable && size > 1) {
                singlyUntil = fetched + size;
                return 0;
            }
            rows.clear();
            throw new RowTooLargeException(
                    selection.name(),
                    narrowable
                            ? reader.place(nextKey(), fetched)
                            : "up to %d rows from %s".formatted(size, reader.place(last, fetched)));
        }
    }

    private @Nullable Object nextKey() {
        try (OpenQuery query = new OpenQuery(
                selection,
                selection.slice(selection.key().columns(), rest, 0, 1),
                Flow.WHOLE,
                1,
                maxRows,
                exactInBinary)) {
            return query.rows().next() ? selection.key().read(query.rows()) : null;
        } catch (SQLException unknown) {
            return null;
        }
    }

    private int fetch(int size, long room) {
        int count;
        if (streamed) {
            if (stream == null) {
                stream = open(reader.all(rest), size);
                passOverCommitted(stream);
            }
            count = take(stream, size, room);
        } else {
            Clause query = selection.slice(selectList, rest, 0, size);
            try (RowStream page = open(query, size)) {
                count = take(page, size, room);
            }
            Object last = count == 0 ? null : keys.get(keys.size() - 1);
            rest = last == null ? rest : new Range(selection.key().position(last), rest.through());
        }
        if (exhausted) {
            close();
        }
        return count;
    }

    /** Without a key, the query starts from its first row again, and must give the same ones as before. */
    private void passOverCommitted(RowStream query) {
        if (reader.trail == null || rest.after() == null) {
            return;
        }
        KeylessPosition.Mark committed = KeylessPosition.Mark.at(rest.after());
        try {
            while (fetched < committed.rows() && query.next()) {
                query.item(null, fetched++);
            }
        } catch (SQLException failure) {
            throw query.translate(failure);
        }
        if (!reader.trail.after(fetched).equals(committed)) {
            throw new IllegalStateException(selection.name() + " has no unique key, and its first " + committed.rows()
                    + " rows are no longer those that were committed. Name a key,"
                    + " or undo those rows, and start a new job instance.");
        }
    }

    private RowStream open(Clause query, int size) {
        inCopy = false;
        if (copying != null && isWorthCopying(size)) {
            Optional<RowStream> copy = CopiedRows.start(copying, query, streamed);
            if (copy.isPresent()) {
                inCopy = true;
                return copy.get();
            }
            copying = null;
        }
        boolean inPieces = !streamed && unbounded && size > pieceRows();
        Flow flow = streamed ? Flow.STREAM : inPieces ? Flow.PIECES : Flow.WHOLE;
        return new ResultRows(
                new OpenQuery(selection, query, flow, inPieces ? pieceRows() : size, maxRows, exactInBinary), reader);
    }

    private boolean isWorthCopying(int size) {
        return streamed || (size > 1 && size * rowBytes >= WORTH_COPYING_BYTES);
    }

    private int take(RowStream query, int size, long room) {
        route = query.route();
        long start = reader.bytes;
        int count = 0;
        try {
            if (streamed) {
                query.expect(size);
            }
            for (; count < size && reader.bytes - start < room; count++) {
                if (fetched == maxRows || !query.next()) {
                    exhausted = true;
                    break;
                }
                Object key = query.key();
                Object row = query.item(key, fetched++);
                sawBadRow |= row instanceof BadRow;
                rows.add(row);
                keys.add(reader.trail == null ? key : reader.trail.after(fetched));
            }
        } catch (SQLException failure) {
            throw query.translate(failure);
        }
        rowBytes = count == 0 ? rowBytes : Math.max(1, (reader.bytes - start) / count);
        return count;
    }

    private int pieceRows() {
        return (int) Math.max(1, Math.min(unbounded ? PIECE_ROWS : 10 * PIECE_ROWS, PIECE_BYTES / rowBytes));
    }

    @Override
    public boolean holdsConnection() {
        return streamed && !selection.hasOneSession();
    }

    @Override
    public void close() {
        RowStream open = stream;
        stream = null;
        boolean early = !exhausted || fetched == maxRows;
        exhausted = true;
        if (open != null && early) {
            open.abandon();
        } else if (open != null) {
            open.close();
        }
    }

    private final class Rows extends ListPage<T> {

        private final List<@Nullable Object> batchKeys;
        private final long firstNumber;
        private final String fetchedBy = route;

        Rows(int from, int to, PageLog pages) {
            super(new ArrayList<>(rows.subList(from, to)), sawBadRow, exhausted && to == rows.size(), pages);
            this.batchKeys = new ArrayList<>(keys.subList(from, to));
            this.firstNumber = fetched - rows.size() + from;
        }

        @Override
        public @Nullable String positionAfter(int index) {
            Object key = batchKeys.get(index);
            if (key instanceof KeylessPosition.Mark mark) {
                return mark.position();
            }
            return key == null || onePass ? null : selection.key().position(key);
        }

        @Override
        public @Nullable Object valueOf(int index, String column) {
            Object key = batchKeys.get(index);
            return key == null ? null : selection.key().partOf(key, column);
        }

        @Override
        public String placeOf(int index) {
            return reader.place(reader.trail == null ? batchKeys.get(index) : null, firstNumber + index);
        }

        @Override
        public String route() {
            return fetchedBy;
        }

        @Override
        public long size() {
            return batchKeys.size();
        }
    }
}
