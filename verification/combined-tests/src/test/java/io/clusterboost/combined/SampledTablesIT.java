package io.clusterboost.combined;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

/** A new table or column must reach a sample, so that later releases can show that they open it. */
class SampledTablesIT {

    private static final Pattern SHIPPED = Pattern.compile("create table (\\w+)|alter table (\\w+) add (\\w+)");

    /** No table is excused, since a sample is taken from running nodes. It has even their leases and requests. */
    @Test
    void everyTableHasARowAndEveryAddedColumnAValue() throws IOException {
        Set<String> missing = new TreeSet<>();
        SHIPPED.matcher(Scripts.ofAllModules("postgresql"))
                .results()
                .forEach(found ->
                        missing.add(found.group(1) != null ? found.group(1) : found.group(2) + "." + found.group(3)));
        assertThat(missing).contains("cb_work", "cb_node.signature");

        for (String format : StoredFormatIT.FORMATS) {
            try (DepotDatabase sample = StoredFormatIT.restore(format)) {
                JdbcTemplate sql = sample.sql;
                for (String table : sql.queryForList(
                        "select tablename from pg_tables where schemaname = current_schema()", String.class)) {
                    String filled = "select distinct key from %s t, jsonb_each_text(to_jsonb(t)) where value <> ''";
                    for (String column : sql.queryForList(filled.formatted(table), String.class)) {
                        missing.remove(table);
                        missing.remove(table + "." + column);
                    }
                }
            }
        }

        assertThat(missing)
                .as("in no sample; see 'Samples of stored data' in docs/project/building.md")
                .isEmpty();
    }
}
