package io.clusterboost.steps.internal.partition;

import io.clusterboost.mapping.internal.text.StoredText;
import io.clusterboost.readers.Range;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;

/** Maps a partition to and from the columns of {@code cb_partition}. */
final class PartitionColumns {

    static final List<String> CHANGING = List.of(
            "state",
            "epoch",
            "token",
            "owner_crew",
            "owner_worker",
            "owner_node",
            "suspect_until",
            "range_after",
            "range_through",
            "read_count",
            "write_count",
            "commit_count",
            "progress",
            "read_nanos",
            "process_nanos",
            "write_nanos",
            "commit_nanos",
            "read_rejects",
            "process_rejects",
            "write_rejects",
            "totals",
            "stage_nanos",
            "node_counts",
            "page_log",
            "stream_state",
            "next_chunk_rows");

    static final String ALL = "partition_no, parent_no, revision, deaths, " + String.join(", ", CHANGING);

    /** Only texts can be null. PostgreSQL's driver prepares a statement again whenever a value's type changes. */
    private static final SqlParameterValue NO_TEXT = new SqlParameterValue(Types.VARCHAR, null);

    private PartitionColumns() {}

    /** The values of {@link #CHANGING}. */
    static List<Object> changing(Partition partition) {
        WorkerId owner = partition.owner();
        Checkpoint checkpoint = partition.checkpoint();
        Counters tally = checkpoint.tally();
        return Stream.<@Nullable Object>of(
                        partition.state().name(),
                        partition.epoch(),
                        partition.token(),
                        owner == null ? null : owner.crew(),
                        owner == null ? 0 : owner.number(),
                        owner == null ? null : owner.node(),
                        partition.suspectUntil(),
                        checkpoint.range().after(),
                        checkpoint.range().through(),
                        tally.read(),
                        tally.written(),
                        tally.commits(),
                        tally.progress(),
                        tally.readNanos(),
                        tally.processNanos(),
                        tally.writeNanos(),
                        tally.commitNanos(),
                        tally.rejected().read(),
                        tally.rejected().process(),
                        tally.rejected().write(),
                        StoredText.encode(tally.totals()),
                        StoredText.encode(tally.stageNanos()),
                        StoredText.encode(checkpoint.rowsByNode()),
                        checkpoint.pages(),
                        checkpoint.streamState(),
                        checkpoint.nextChunkRows())
                .map(value -> value == null ? NO_TEXT : value)
                .toList();
    }

    static Partition read(ResultSet row) throws SQLException {
        String crew = row.getString("owner_crew");
        return new Partition(
                row.getInt("partition_no"),
                row.getInt("parent_no"),
                Partition.State.valueOf(row.getString("state")),
                row.getLong("epoch"),
                row.getLong("token"),
                row.getLong("revision"),
                crew == null ? null : new WorkerId(crew, row.getInt("owner_worker"), row.getString("owner_node")),
                row.getInt("deaths"),
                row.getLong("suspect_until"),
                new Checkpoint(
                        new Range(row.getString("range_after"), row.getString("range_through")),
                        new Counters(
                                row.getLong("read_count"),
                                row.getLong("write_count"),
                                row.getLong("commit_count"),
                                row.getLong("progress"),
                                row.getLong("read_nanos"),
                                row.getLong("process_nanos"),
                                row.getLong("write_nanos"),
                                row.getLong("commit_nanos"),
                                new RejectCounts(
                                        row.getLong("read_rejects"),
                                        row.getLong("process_rejects"),
                                        row.getLong("write_rejects")),
                                StoredText.decode(row.getString("totals"), BigDecimal::new),
                                StoredText.decode(row.getString("stage_nanos"), Long::valueOf)),
                        StoredText.decode(row.getString("node_counts"), Long::valueOf),
                        row.getString("page_log"),
                        row.getString("stream_state"),
                        row.getLong("next_chunk_rows")));
    }
}
