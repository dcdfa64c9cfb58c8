package io.clusterboost.admin.internal.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class H2NodesIT extends TwoNodesContract {

    H2NodesIT() {
        super(TestDatabase.h2());
    }

    @Test
    void aListTakesAsManyQueriesAsItsFirstEntry() {
        for (int run = 0; run < 3; run++) {
            one.run("failing?run=" + run, null, "FAILED");
        }

        for (String list : List.of("/jobexecutions?", "/jobinstances?", "/executions?", "/executions?job=failing&")) {
            assertThat(queriesOf(list + "count=1000"))
                    .as(list)
                    .isEqualTo(queriesOf(list + "count=1"))
                    .isBetween(1, 3);
        }
    }

    /** Ours are in lower case, and Spring Batch's are not. */
    private int queriesOf(String path) {
        database.execute("set query_statistics false", "set query_statistics true");
        assertThat(one.get(path).status()).isEqualTo(200);
        return new JdbcTemplate(database.dataSource())
                .queryForObject(
                        "SELECT SUM(EXECUTION_COUNT) FROM INFORMATION_SCHEMA.QUERY_STATISTICS WHERE SQL_STATEMENT LIKE 'select%BATCH_JOB%'",
                        Integer.class);
    }
}
