package io.clusterboost.steps.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.JdbcSource;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Readers;
import io.clusterboost.readers.Source;
import io.clusterboost.writers.DatabaseWriter;
import io.clusterboost.writers.Writers;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.core.io.ByteArrayResource;

/** A way from the table {@code src} to the table {@code dst}, with sources and writers joined as a step joins them. */
enum Way {
    /** PostgreSQL gives a cursor's rows by binary {@code COPY}, and takes the bytes of one chunk this large by another. */
    COPY,
    /** PostgreSQL gets the bounds of each range as settings. */
    COPY_IN_MANY_RANGES,
    /** The rows are decoded at once, and must equal those that the driver's getters give. */
    COPY_OF_LARGE_PAGES,
    COPY_IN_SMALL_CHUNKS,
    COPY_OF_A_QUERY,
    /** The rows keep the source's types. */
    COPY_THROUGH_A_PROCESSOR,
    /** PostgreSQL takes a list of rows. */
    COPY_INTO_A_VIEW,
    UPSERT,
    INSERT_OR_IGNORE,
    UPDATE,
    EXPORT_THEN_LOAD,
    EXPORT_THEN_UPSERT,
    /** PostgreSQL compares a chunk this large with the target, where each row has the value of its neighbour. */
    UPSERT_OF_CHANGES,
    /** After a chunk of nothing but new rows, PostgreSQL takes the same again by {@code MERGE}. */
    UPSERT_BY_MERGE;

    /** More rows than any table here has. */
    private static final int MOST_ROWS = 1000;

    private static final int SMALL_CHUNK = 40;
    private static final int LARGE_PAGE = 5000;

    boolean compares() {
        return this == UPSERT_OF_CHANGES || this == UPSERT_BY_MERGE;
    }

    boolean isLoad() {
        return this == EXPORT_THEN_LOAD || this == EXPORT_THEN_UPSERT;
    }

    /** Whether the target is to have the rows already, with other values. */
    boolean overwrites() {
        return this == UPSERT || this == UPDATE || this == EXPORT_THEN_UPSERT;
    }

    void run(Readers read, Writers write, boolean asKey) throws Exception {
        JdbcSource<Map<String, Object>> table = asKey ? read.table("src").pageSize(1) : read.table("src");
        DatabaseWriter<Map<String, Object>> writer = switch (this) {
            case COPY_INTO_A_VIEW -> write.table("dst_view");
            case UPSERT, EXPORT_THEN_UPSERT, UPSERT_OF_CHANGES, UPSERT_BY_MERGE ->
                write.table("dst").upsert();
            case INSERT_OR_IGNORE -> write.table("dst").insertOrIgnore();
            case UPDATE -> write.table("dst").update(asKey ? "id" : "val");
            default -> write.table("dst");
        };
        Source<Map<String, Object>> source = switch (this) {
            case COPY -> asKey ? table : table.cursor();
            case COPY_IN_MANY_RANGES -> table.cursor();
            case COPY_OF_LARGE_PAGES -> table.pageSize(LARGE_PAGE);
            case COPY_OF_A_QUERY -> read.query("select id, val from src order by id desc");
            case EXPORT_THEN_LOAD, EXPORT_THEN_UPSERT -> read.csv(new ByteArrayResource(export(table, write)));
            default -> table;
        };
        List<Map<String, Object>> rows = this == COPY_THROUGH_A_PROCESSOR || this == COPY_OF_LARGE_PAGES
                ? all(source)
                : all(source.shapedFor(writer.columns()), this == COPY_IN_MANY_RANGES && asKey ? MOST_ROWS : 1);
        if (this == COPY_OF_LARGE_PAGES) {
            assertThat((Object) valuesOf(rows)).isEqualTo(valuesOf(all(table.pageSize(SMALL_CHUNK))));
        }
        int size = this == COPY_IN_SMALL_CHUNKS ? SMALL_CHUNK : MOST_ROWS;
        for (int from = 0; from < rows.size(); from += size) {
            writer.write(new Chunk<>(rows.subList(from, Math.min(rows.size(), from + size))));
        }
        if (this == UPSERT_BY_MERGE) {
            writer.write(new Chunk<>(rows));
        }
    }

    private static Object[][] valuesOf(List<Map<String, Object>> rows) {
        return rows.stream().map(row -> row.values().toArray()).toArray(Object[][]::new);
    }

    private static byte[] export(Source<Map<String, Object>> table, Writers write) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes("id,val\n".getBytes(UTF_8));
        file.writeBytes(
                write.csv(Path.of("src.csv")).forPrograms().columns("id", "val").stage("run", all(table)));
        return file.toByteArray();
    }

    static <T> List<T> all(Source<T> source) {
        return all(source, 1);
    }

    private static <T> List<T> all(Source<T> source, int ranges) {
        List<T> rows = new ArrayList<>();
        Plan plan = source.plan(ranges, 1);
        for (Range range : plan.ranges()) {
            try (Cursor<T> cursor = source.open(plan.settings(), range)) {
                Page<T> batch;
                do {
                    batch = cursor.next(MOST_ROWS, Long.MAX_VALUE);
                    rows.addAll(batch.items());
                } while (!batch.last() && rows.size() < MOST_ROWS);
            }
        }
        return rows;
    }
}
