package io.clusterboost.admin;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Rounds;
import io.clusterboost.harness.Spread;
import io.clusterboost.harness.Table;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;

/**
 * Times each list, detail call and search over HTTP with a million step executions in PostgreSQL. The option
 * {@code total} sets that number, {@code steps} the steps of one execution, and {@code searches} how often each search is made.
 */
class HistoryBenchmark {

    /** {@code ID} is a random execution, {@code STEP} its last step, and {@code OFFSET} a random place in a list. */
    private static final List<String> CALLS = List.of(
            "/jobs",
            "/jobinstances",
            "/jobinstances?jobName=busy&count=50",
            "/jobinstances?count=50&start=OFFSET",
            "/jobinstances?jobExecutionId=ID",
            "/jobinstances/count?jobName=busy",
            "/jobexecutions",
            "/jobexecutions?count=50&before=ID",
            "/jobexecutions?jobExecutionId1=ID",
            "/jobexecutions/running?jobName=busy",
            "/jobexecutions/ID",
            "/jobexecutions/ID/stepexecutions",
            "/jobexecutions/ID/stepexecutions/STEP",
            "/catalog",
            "/executions",
            "/executions?cursor=ID",
            "/executions?status=FAILED",
            "/executions?status=STARTING,STARTED,STOPPING",
            "/executions?status=FAILED,STOPPED",
            "/executions?job=busy",
            "/executions?job=busy&cursor=ID",
            "/executions?job=retired",
            "/executions?job=busy&status=FAILED",
            "/executions?job=retired&status=FAILED",
            "/executions?job=busy&status=ABANDONED",
            "/executions/ID");

    private static final List<String> SEARCHES = List.of(
            "/executions?q=job-1",
            "/executions?q=%23ID",
            "/executions?q=nowhere",
            "/executions?q=day%3Dc4ca4238",
            "/executions?q=retired+failed",
            "/executions?q=completed+zz",
            "/executions?q=%D0%BE%D1%82%D1%87%D1%91%D1%82");

    private record Timed(AdminServer.Reply reply, double millis) {}

    private final Random random = new Random(1);

    private final int steps;
    private final int executions;
    private final Rounds rounds;
    private final Rounds searchRounds;

    private HistoryBenchmark(Options options) {
        steps = options.number("steps", 1);
        executions = options.number("total", 1_000_000) / steps;
        rounds = Rounds.of(options.withDefaults("warmups=15", "rounds=60"));
        searchRounds = new Rounds(0, options.number("searches", 5));
    }

    static void run(Options options) {
        new HistoryBenchmark(options).measure();
    }

    private void measure() {
        try (DatabaseServer postgres = DatabaseServer.postgres()
                        .setting("shared_buffers", "128MB")
                        .setting("shared_preload_libraries", "pg_stat_statements")
                        .start();
                TestDatabase database = postgres.createDatabase()) {
            AdminServer.on(database, "batch.admin.create-indexes=false", "logging.level.root=warn")
                    .close();
            fill(database);
            long started = System.nanoTime();
            try (AdminServer server = AdminServer.on(database, "logging.level.root=warn")) {
                System.out.printf(
                        "%,d executions; start-up with index creation %d ms%n",
                        executions, (System.nanoTime() - started) / 1_000_000);
                timeLists(server, new JdbcTemplate(database.dataSource()));
                timeSearches(server);
            }
        }
    }

    private void timeLists(AdminServer server, JdbcTemplate jdbc) {
        Table table = new Table("GET", "median ms", "95th percentile", "within 100 ms", "queries");
        for (String call : CALLS) {
            jdbc.execute("select pg_stat_statements_reset()");
            Spread millis =
                    Spread.of(rounds.run(() -> time(server, pathOf(call)).millis()));
            double queries = jdbc.queryForObject(
                    "select coalesce(sum(calls), 0) from pg_stat_statements where query like '%BATCH\\_%'",
                    Double.class);
            table.row(
                    call,
                    millis.median(),
                    millis.percentile(95),
                    verdict(millis.percentile(95), 100),
                    queries / (rounds.warmUps() + rounds.measured()));
        }
        table.print();
    }

    private void timeSearches(AdminServer server) {
        Table table = new Table("GET", "slowest reply ms", "within 1 s", "whole search, median ms", "most replies");
        for (String call : SEARCHES) {
            List<List<Double>> searches = searchRounds.run(() -> search(server, pathOf(call)));
            double slowest =
                    searches.stream().map(Collections::max).max(Double::compare).orElseThrow();
            Spread whole = Spread.of(searches.stream()
                    .map(replies -> replies.stream().reduce(0.0, Double::sum))
                    .toList());
            table.row(
                    call,
                    slowest,
                    verdict(slowest, 1000),
                    whole.median(),
                    searches.stream().mapToInt(List::size).max().orElseThrow());
        }
        table.print();
    }

    /** The time of each reply. A search that has run out of time goes on to the end of the history, or to a full page. */
    private static List<Double> search(AdminServer server, String path) {
        List<Double> millis = new ArrayList<>();
        String cursor = "";
        int found = 0;
        do {
            Timed timed = time(server, path + "&cursor=" + cursor);
            millis.add(timed.millis());
            JsonNode page = timed.reply().json();
            found += page.get("items").size();
            cursor = page.get("next").asString("");
        } while (!cursor.isEmpty() && found < 50);
        return millis;
    }

    private static String verdict(double millis, int goal) {
        return millis <= goal ? "yes" : "NO";
    }

    private String pathOf(String call) {
        int id = 1 + random.nextInt(executions);
        return call.replace("STEP", "" + id * steps)
                .replace("OFFSET", "" + id / 2)
                .replace("ID", "" + id);
    }

    private static Timed time(AdminServer server, String path) {
        long started = System.nanoTime();
        AdminServer.Reply reply = server.get(path);
        long nanos = System.nanoTime() - started;
        assertThat(reply.status()).as("%s: %s", path, reply.body()).isEqualTo(200);
        return new Timed(reply, nanos / 1e6);
    }

    /** One job has half of the history and one only its oldest tenth. Of the others' executions, one in 50 has failed. The latest execution is a restart of the oldest instance. */
    private void fill(TestDatabase database) {
        database.execute("create extension pg_stat_statements", """
                set session_replication_role = replica;
                insert into BATCH_JOB_INSTANCE
                select n, 0, case when n <= %1$d / 10 then 'retired' when n %% 2 = 0 then 'busy' else 'job-' || n / 2 %% 18 end, md5(n::text)
                from generate_series(1, %1$d) n;
                insert into BATCH_JOB_EXECUTION
                select n, 2, n, moment, moment, moment, status, status, case status when 'FAILED' then repeat('at some.Frame' || chr(10), 100) else '' end, moment
                from generate_series(1, %1$d) n, lateral (select timestamp '2026-01-01' + n * interval '1 minute' as moment,
                  case when n > %1$d - 6 then 'STARTED' when n > %1$d / 10 and n %% 100 < 2 then 'FAILED' else 'COMPLETED' end as status) t;
                insert into BATCH_JOB_EXECUTION_PARAMS
                select n, name, 'java.lang.String', md5(n::text), 'N'
                from generate_series(1, %1$d) n, unnest(array['clusterboost.start', 'day', 'db.password']) as names(name);
                insert into BATCH_STEP_EXECUTION
                select n, 2, 'step' || n %% %2$d, (n + %2$d - 1) / %2$d, now(), now(), now(), 'COMPLETED', 10, 100, 0, 100, 0, 0, 0, 0, 'COMPLETED', '', now()
                from generate_series(1, %1$d * %2$d) n;
                insert into BATCH_JOB_EXECUTION
                select %1$d + 1, 2, 1, now(), now(), now(), 'COMPLETED', 'COMPLETED', '', now();
                reset session_replication_role""".formatted(executions, steps), "vacuum analyze");
    }
}
