package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.writers.Writers;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.batch.infrastructure.item.ItemWriter;

/**
 * Our sources and writers as a user builds them, with no setting beyond what the work lays down.
 *
 * @param bucket the one that files are read from; empty for the disk
 */
record OurParts(Readers read, Writers write, Rows rows, Work work, boolean live, String bucket) {

    OurParts(Readers read, Writers write, Rows rows, Work work) {
        this(read, write, rows, work, false, "");
    }

    <T> Source<T> source(Class<T> type) {
        return switch (work.from()) {
            case CSV -> read.csv(location(), type);
            case JSONL -> read.jsonLines(location(), type);
            case FIXED -> read.fixedWidth(location(), type, LineFiles.LAYOUT);
            case TABLE, MEMORY -> table(type);
        };
    }

    private String location() {
        Path file = rows.wholeFile(work.from());
        return bucket.isEmpty() ? file.toString() : "s3://" + bucket + "/" + file.getFileName();
    }

    Source<Map<String, Object>> maps() {
        return work.from() == Work.From.CSV ? read.csv(rows.wholeFile()).columnsOf("target") : read.table("source");
    }

    <T> JdbcSource<T> table(Class<T> type) {
        JdbcSource<T> table = live ? read.table("source", type).live() : read.table("source", type);
        return work.fixedSize() > 0 ? table.pageSize(work.fixedSize()) : table;
    }

    <T> ItemWriter<T> writer(Class<T> type) {
        return switch (work.to()) {
            case INSERT, COPY, REJECTS -> write.table("target", type);
            case UPSERT, OVERWRITE, REFRESH -> write.table("target", type).upsert();
            case IGNORE -> write.table("target", type).insertOrIgnore();
            case SQL -> write.sql("insert into target values (:id, :name, :amount, :status, :createdDate)", type);
            case CSV, DUMP, REPLACE, NOWHERE -> throw new IllegalArgumentException("There is no writer for " + work);
        };
    }
}
