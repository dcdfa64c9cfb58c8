package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Part;
import io.clusterboost.benchmarks.input.Product;
import io.clusterboost.benchmarks.input.Work;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;

/** The work done by the database alone, with one session for each core, or one against a lone writer. No row leaves it, and none is processed. */
record Ceiling(Product product, TestDatabase database, Input input) {

    Duration time(Work work) {
        if (work.isExport()) {
            return export();
        }
        return input.inEachPart(work.from() == Work.From.MEMORY ? 1 : Input.SESSIONS, part -> statement(work, part));
    }

    /** Joining the parts is left out of the time, so that no contender could do with less. */
    private Duration export() {
        Duration time = input.inEachPart(
                Input.SESSIONS,
                part -> "copy (select * from source where %s order by id) to '%s' (format csv)"
                        .formatted(part.condition(), part.output()));
        input.rows.joinOutputs(Input.SESSIONS);
        return time;
    }

    private String statement(Work work, Part part) {
        if (work.fixedSize() > 0) {
            return """
                    do $$ declare page bigint[]; after bigint := -1; begin loop
                      with added as (insert into target select * from source where %s and id > after order by id limit %d returning id)
                      select array_agg(id) into page from added;
                      exit when page is null;
                      after := page[cardinality(page)];
                      commit;
                    end loop; end $$""".formatted(part.condition(), work.fixedSize());
        }
        return work.from() != Work.From.TABLE && work.onConflict().isEmpty()
                ? product.load("target", part.file(), false)
                : "insert into target select * from source where " + part.condition() + work.onConflict();
    }
}
