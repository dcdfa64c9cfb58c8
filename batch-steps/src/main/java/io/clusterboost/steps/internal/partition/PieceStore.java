package io.clusterboost.steps.internal.partition;

import io.clusterboost.jdbc.internal.connections.Backoff;
import io.clusterboost.jdbc.internal.dialect.Sql;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.ThrowingConsumer;

/** Keeps the bytes that one run has staged, for its sink or from its files, in {@code cb_piece}, until the run is over. */
public record PieceStore(Sql sql, String runId) {

    /** Well below the largest packet that MariaDB takes by default. */
    private static final int MOST_BYTES = 1 << 20;

    /** The number of a piece that only refers to a chunk in {@link LocalPieces}. */
    private static final int REFERENCE = -1;

    private static final int FETCHED_AT_ONCE = 8;
    private static final int DELETED_AT_ONCE = 100;

    /** @param place orders the chunks of a partition. It stays below the number of items that were written. */
    private record Piece(long place, int number, ByteBuffer content) {}

    /** The place of a partition's next chunk. Call while holding the partition. */
    public long nextPlace(int partition) {
        return sql.first(
                        "select coalesce(max(first_row) + 1, 0) from cb_piece where run_id = ? and partition_no = ?",
                        row -> row.getLong(1),
                        runId,
                        partition)
                .orElseThrow();
    }

    /** Joins the thread's transaction. */
    public void add(int partition, long place, byte[] content) {
        for (int from = 0; from < content.length; from += MOST_BYTES) {
            insert(
                    partition,
                    place,
                    from / MOST_BYTES,
                    Arrays.copyOfRange(content, from, Math.min(content.length, from + MOST_BYTES)));
        }
    }

    /** Joins the thread's transaction. */
    public void addReference(int partition, long place, byte[] reference) {
        insert(partition, place, REFERENCE, reference);
    }

    private void insert(int partition, long place, int number, byte[] content) {
        sql.update(
                "insert into cb_piece (run_id, partition_no, first_row, piece_no, content) values (?, ?, ?, ?, ?)",
                runId,
                partition,
                place,
                number,
                content);
    }

    /** Whether a manager has kept some chunks to itself. */
    public boolean hasReferences() {
        return sql.first(
                        "select 1 from cb_piece where run_id = ? and piece_no = ?"
                                + sql.dialect().slice(0, 1),
                        row -> true,
                        runId,
                        REFERENCE)
                .isPresent();
    }

    /** Hands over a partition's chunks in order, each in one array again. */
    public void forEachChunk(int partition, LocalPieces local, Duration patience, ThrowingConsumer<byte[]> action)
            throws Exception {
        List<ByteBuffer> chunk = new ArrayList<>();
        List<Piece> some = Backoff.retry(patience, () -> after(partition, null));
        while (!some.isEmpty()) {
            for (Piece piece : some) {
                if (piece.number() <= 0) {
                    handOver(chunk, action);
                }
                if (piece.number() == REFERENCE) {
                    action.acceptWithException(local.read(piece.content()));
                } else {
                    chunk.add(piece.content());
                }
            }
            Piece last = some.get(some.size() - 1);
            some = Backoff.retry(patience, () -> after(partition, last));
        }
        handOver(chunk, action);
    }

    private static void handOver(List<ByteBuffer> pieces, ThrowingConsumer<byte[]> action) throws Exception {
        if (!pieces.isEmpty()) {
            ByteBuffer whole = ByteBuffer.allocate(
                    pieces.stream().mapToInt(ByteBuffer::remaining).sum());
            pieces.forEach(whole::put);
            pieces.clear();
            action.acceptWithException(whole.array());
        }
    }

    /** The next few pieces of a partition; null stands for its start. */
    private List<Piece> after(int partition, @Nullable Piece last) {
        long row = last == null ? -1 : last.place();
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

    /** The pieces at these places of a partition, in order. */
    public List<ByteBuffer> read(int partition, long firstPlace, long lastPlace) {
        return sql.list(
                "select content from cb_piece where run_id = ? and partition_no = ? and first_row between ? and ?"
                        + " order by first_row, piece_no",
                piece -> ByteBuffer.wrap(piece.getBytes(1)),
                runId,
                partition,
                firstPlace,
                lastPlace);
    }

    void delete() {
        delete(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** In short transactions, as a file may be of any size. */
    public void delete(int firstPartition, int lastPartition) {
        while (true) {
            List<long[]> first = sql.list(
                    "select partition_no, first_row from cb_piece where run_id = ? and partition_no between ? and ?"
                            + " order by partition_no, first_row"
                            + sql.dialect().slice(0, DELETED_AT_ONCE),
                    row -> new long[] {row.getLong(1), row.getLong(2)},
                    runId,
                    firstPartition,
                    lastPartition);
            if (first.isEmpty()) {
                return;
            }
            long[] last = first.get(first.size() - 1);
            sql.update(
                    "delete from cb_piece where run_id = ? and partition_no between ? and ?"
                            + " and (partition_no < ? or first_row <= ?)",
                    runId,
                    firstPartition,
                    last[0],
                    last[0],
                    last[1]);
        }
    }
}
