package io.clusterboost.steps.internal.partition;

import io.clusterboost.jdbc.internal.dialect.Sql;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps one run's export in {@code cb_piece} until the file is made. */
public record PieceStore(Sql sql, String runId) {

    /** Well below the largest packet that MariaDB takes by default. */
    private static final int MOST_BYTES = 1 << 20;

    private static final int FETCHED_AT_ONCE = 8;
    private static final int DELETED_AT_ONCE = 100;

    /** @param firstRow orders the pieces of a partition */
    public record Piece(long firstRow, int number, ByteBuffer content) {}

    /** Joins the thread's transaction. */
    public void add(int partition, long firstRow, byte[] content) {
        for (int from = 0; from < content.length; from += MOST_BYTES) {
            sql.update(
                    "insert into cb_piece (run_id, partition_no, first_row, piece_no, content) values (?, ?, ?, ?, ?)",
                    runId,
                    partition,
                    firstRow,
                    from / MOST_BYTES,
                    Arrays.copyOfRange(content, from, Math.min(content.length, from + MOST_BYTES)));
        }
    }

    /** The next few pieces of a partition; null stands for its start. */
    public List<Piece> after(int partition, @Nullable Piece last) {
        long row = last == null ? -1 : last.firstRow();
        return sql.list(
                "select first_row, piece_no, content from cb_piece where run_id = ? and partition_no = ?"
                        + " and first_row >= ? and (first_row > ? or piece_no > ?) order by first_row, piece_no"
                        + sql.dialect().slice(0, FETCHED_AT_ONCE),
                piece -> new Piece(piece.getLong(1), piece.getInt(2), ByteBuffer.wrap(piece.getBytes(3))),
                runId,
                partition,
                row,
                row,
                last == null ? 0 : last.number());
    }

    /** In short transactions, as an export may be of any size. */
    void delete() {
        while (true) {
            List<long[]> first = sql.list(
                    "select partition_no, first_row from cb_piece where run_id = ? order by partition_no, first_row"
                            + sql.dialect().slice(0, DELETED_AT_ONCE),
                    row -> new long[] {row.getLong(1), row.getLong(2)},
                    runId);
            if (first.isEmpty()) {
                return;
            }
            long[] last = first.get(first.size() - 1);
            sql.update(
                    "delete from cb_piece where run_id = ? and partition_no <= ?"
                            + " and (partition_no < ? or first_row <= ?)",
                    runId,
                    last[0],
                    last[0],
                    last[1]);
        }
    }
}
