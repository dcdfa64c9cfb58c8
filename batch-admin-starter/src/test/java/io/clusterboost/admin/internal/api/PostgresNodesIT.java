package io.clusterboost.admin.internal.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.test.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/** At the isolation level that many applications choose, where nothing but our own lock keeps restarts apart. */
class PostgresNodesIT extends TwoNodesContract {

    PostgresNodesIT() {
        super(TestDatabase.postgres(), "spring.batch.jdbc.isolation-level-for-create=read-committed");
    }

    /** The job {@code old} has not had a new instance for long, but has had restarts. */
    @BeforeAll
    void fillHistory() {
        database.execute("""
                create table history as
                select n as id, case when n % 4000 = 0 then n / 4000 else n end as instance, n % 7 = 0 as failed, n::text as lot,
                  case when n <= 1000 or n % 4000 = 0 then 'old' when n > 11000 then 'late' else 'other' end as job
                from generate_series(1, 12001) n;
                insert into BATCH_JOB_INSTANCE select id, 0, job, id from history where id = instance;
                insert into BATCH_JOB_EXECUTION (JOB_EXECUTION_ID, JOB_INSTANCE_ID, CREATE_TIME, STATUS)
                select id, instance, now(), case when failed then 'FAILED' else 'COMPLETED' end from history;
                insert into BATCH_JOB_EXECUTION_PARAMS select id, 'lot', 'java.lang.String', lot, 'N' from history;
                alter sequence BATCH_JOB_INSTANCE_SEQ restart 20000;
                alter sequence BATCH_JOB_EXECUTION_SEQ restart 20000;
                analyze""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            job=old                        | job = 'old'
            job=old&status=FAILED          | job = 'old' and failed
            job=late                       | job = 'late'
            q=lot%3D77                     | lot like '77%'
            q=old+failed                   | job = 'old' and failed
            q=late+lot%3D1+failed          | job = 'late' and failed and lot like '1%'
            q=lot%3D3&job=old              | job = 'old' and lot like '3%'
            q=lot%3D29&status=FAILED       | lot like '29%' and failed
            """)
    void aLongHistoryIsSearchedWithoutAGapOrARepeat(String query, String condition) {
        JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
        List<Long> found = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = other.get("/executions?count=400&" + query + "&cursor=" + cursor)
                    .json();
            page.get("items").forEach(item -> found.add(item.get("executionId").asLong()));
            cursor = page.get("next").asString("");
        } while (!cursor.isEmpty());

        assertThat(found)
                .isNotEmpty()
                .isEqualTo(jdbc.queryForList(
                        "select id from history where " + condition + " order by id desc", Long.class));
    }
}
