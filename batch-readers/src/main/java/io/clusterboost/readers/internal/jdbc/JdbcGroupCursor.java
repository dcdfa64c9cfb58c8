package io.clusterboost.readers.internal.jdbc;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.page.Fetches;
import io.clusterboost.readers.internal.page.GroupPage;
import io.clusterboost.readers.internal.query.Clause;
import io.clusterboost.readers.internal.query.JdbcOptions;
import io.clusterboost.readers.internal.query.KeyRanges;
import io.clusterboost.readers.internal.query.OpenQuery;
import io.clusterboost.readers.internal.query.Selection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads whole groups, by a query for each page or from one long query. The database numbers the groups, as only it
 * knows which values it takes for equal.
 */
final class JdbcGroupCursor<T> implements Cursor<List<T>> {

    private static final int PIECE_ROWS = 1000;

    private final RowReader reader;
    private final Selection byGroup;
    private final JdbcOptions options;
    private final Fetches fetches;
    private Range rest;
    private double rowsPerGroup = 4;
    private long rowBytes = 256;
    private @Nullable OpenQuery query;

    /** Whether the query stands on a row that has yet to be taken. */
    private boolean onRow;

    JdbcGroupCursor(RowReader reader, Selection byGroup, JdbcOptions options, Range range) {
        this.reader = reader;
        this.byGroup = byGroup;
        this.options = options;
        this.fetches = options.fetches();
        this.rest = range;
    }

    @Override
    public Page<List<T>> next(int maxGroups, long maxBytes) {
        // A page that has been fetched is kept whole, as far as memory allows.
        GroupPage<T> groups = new GroupPage<>(options.streamed ? maxGroups : Integer.MAX_VALUE, maxBytes);
        long rows = options.pageSize > 0
                ? options.pageSize
                : (long) Math.max(1, Math.min(maxGroups * rowsPerGroup, (double) maxBytes / rowBytes));
        fetches.run(groups.pages(), () -> {
            do {
                fetch(groups, rows);
            } while (groups.rows() == 0 && !groups.last());
            return groups.rows();
        });
        if (groups.rows() > 0) {
            rowsPerGroup = (double) groups.rows() / groups.items().size();
            rowBytes = Math.max(1, groups.bytes() / groups.rows());
        }
        return groups;
    }

    private void fetch(GroupPage<T> groups, long rows) {
        if (options.streamed) {
            query = query != null ? query : open(rest, OpenQuery.Flow.STREAM, PIECE_ROWS);
            if (!take(query, groups)) {
                groups.endRange();
            }
            return;
        }
        Optional<String> end = new KeyRanges(byGroup).positionOfRow(rest, rows);
        int piece = reader.unbounded() ? PIECE_ROWS : 10 * PIECE_ROWS;
        boolean cutShort;
        try (OpenQuery page = open(new Range(rest.after(), end.orElse(rest.through())), OpenQuery.Flow.PIECES, piece)) {
            onRow = false;
            cutShort = take(page, groups);
        }
        if (groups.rows() > 0) {
            rest = new Range(groups.positionAfter(groups.items().size() - 1), rest.through());
        }
        if (end.isEmpty() && !cutShort) {
            groups.endRange();
        }
    }

    private OpenQuery open(Range range, OpenQuery.Flow flow, int fetchSize) {
        Clause rows = byGroup.select(
                        reader.selectList() + ", dense_rank() over ("
                                + byGroup.key().orderBy() + ") as cb_group",
                        byGroup.key().within(range))
                .then(reader.selection.key().orderBy());
        return new OpenQuery(reader.selection, rows, flow, fetchSize, JdbcOptions.ALL_ROWS, reader.exactInBinary());
    }

    /** True if rows are left. */
    private boolean take(OpenQuery from, GroupPage<T> groups) {
        ResultSet result = from.rows();
        try {
            int numberAt = result.getMetaData().getColumnCount();
            long group = 0;
            for (onRow = onRow || result.next(); onRow; onRow = result.next()) {
                long number = result.getLong(numberAt);
                if (number != group && groups.isFull()) {
                    return true;
                }
                Object key = Objects.requireNonNull(reader.key(result));
                if (number != group) {
                    group = number;
                    groups.begin(new Group(byGroup, key, options.onePass));
                }
                long before = reader.bytes;
                Object row = reader.read(result, key, groups.rows());
                groups.add(row, reader.bytes - before);
            }
            return false;
        } catch (SQLException failure) {
            throw from.translate(failure);
        }
    }

    @Override
    public boolean holdsConnection() {
        return options.streamed && !byGroup.hasOneSession();
    }

    @Override
    public void close() {
        OpenQuery open = query;
        query = null;
        if (open != null && onRow) {
            open.abandon(byGroup.dialect());
        } else if (open != null) {
            open.close();
        }
    }

    /** @param firstKey the whole key of the group's first row */
    private record Group(Selection byGroup, Object firstKey, boolean onePass) implements GroupPage.Extent {

        @Override
        public @Nullable String positionAfter() {
            return onePass ? null : byGroup.key().position(key());
        }

        @Override
        public @Nullable Object valueOf(String column) {
            return byGroup.key().partOf(key(), column);
        }

        @Override
        public String place() {
            return byGroup.name() + ", group " + byGroup.key().describe(key());
        }

        private Object key() {
            int width = byGroup.key().parts().size();
            if (firstKey instanceof Object[] parts) {
                return width == 1 ? parts[0] : Arrays.copyOf(parts, width);
            }
            return firstKey;
        }
    }
}
