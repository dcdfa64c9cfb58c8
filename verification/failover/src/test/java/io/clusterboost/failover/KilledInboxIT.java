package io.clusterboost.failover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.harness.Starter;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.FileSystemUtils;

/** A node is killed while it loads a file from a shared folder, and a staged file that only it has. */
class KilledInboxIT {

    private static final int ROWS = 100_000;

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
    private final ConditionFactory patiently = await().atMost(Duration.ofMinutes(1));

    @TempDir
    private Path disks;

    @Test
    void anotherNodeFinishesBothFilesWithEveryRowOnce() throws IOException {
        // Half of the rows cannot be written until the gate is opened.
        database.execute(
                "create table shared (id bigint)",
                "create table own (id bigint)",
                "create table gate (opened boolean)",
                """
                create function wait_at_gate() returns trigger language plpgsql as $$ begin
                  while not exists (select from gate) loop perform pg_sleep(0.05); end loop;
                  return new;
                end $$""");
        for (String table : List.of("shared", "own")) {
            database.execute("create trigger gate before insert on " + table + " for each row when (new.id > "
                    + ROWS / 2 + ") execute function wait_at_gate()");
        }
        Path shared = disks.resolve("shared");
        Path own = disks.resolve("first");
        send(shared.resolve("bank.csv.gz"), 1, ROWS);
        send(own.resolve("bank.csv.gz"), 1, ROWS);
        Application application = Starter.JDBC
                .application(InboxApplication.class)
                .withDatabase(database)
                .withArguments("--spring.batch.job.enabled=false", "--spring.main.keep-alive=true")
                .withArguments("--batch.slots=6", "--shared=" + shared);

        try (Nodes nodes = Nodes.of(application).keepingLogsIn(Path.of("target/runs/killed-inbox"))) {
            Node first = nodes.start("--own=" + own, "--spring.batch.jdbc.initialize-schema=always");
            patiently.until(() -> count("shared") > 0 && count("own") > 0);
            nodes.start("--own=" + disks.resolve("second")).awaitOutput("Started InboxApplication");
            send(shared.resolve("bank.csv.gz"), ROWS + 1, ROWS + 10);
            send(shared.resolve("copy.csv.gz"), 1, ROWS);
            patiently.until(() -> count("cb_inbox_file") == 4);

            first.kill();
            FileSystemUtils.deleteRecursively(own);
            database.execute("insert into gate values (true)");

            patiently.untilAsserted(() -> assertThat(jdbc.queryForList(
                            "select inbox_name || ' ' || file_name || ' ' || state from cb_inbox_file", String.class))
                    .containsExactlyInAnyOrder(
                            "own bank.csv.gz LOADED",
                            "shared bank.csv.gz LOADED",
                            "shared bank.csv.gz LOADED",
                            "shared copy.csv.gz DUPLICATE"));
            patiently.ignoreExceptions().until(() -> shelvesIn(shared).equals(List.of("done", "done", "done")));
        }
        assertHoldsOneTo(ROWS + 10, "shared");
        assertHoldsOneTo(ROWS, "own");
        assertThat(count("batch_job_execution where status = 'FAILED'")).isEqualTo(2);
        assertThat(count("cb_piece")).isZero();
    }

    private void assertHoldsOneTo(long last, String table) {
        assertThat(List.of(
                        count(table),
                        count("(select distinct id from " + table + " where id between 1 and " + last + ") ids")))
                .containsOnly(last);
    }

    private long count(String rows) {
        return jdbc.queryForObject("select count(*) from " + rows, Long.class);
    }

    private static List<String> shelvesIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).getName(0).toString())
                    .toList();
        }
    }

    private static void send(Path file, int first, int last) throws IOException {
        Path draft = Files.createDirectories(file.getParent()).resolve("upload.part");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(draft))) {
            out.write(IntStream.rangeClosed(first, last)
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining("\n", "id\n", "\n"))
                    .getBytes(UTF_8));
        }
        Files.move(draft, file);
    }
}
