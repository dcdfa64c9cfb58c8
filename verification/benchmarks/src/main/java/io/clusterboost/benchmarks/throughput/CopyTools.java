package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.input.Rows;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.util.Assert;

/**
 * The programs that copy a PostgreSQL table, from the path, each with a session for every core where it can use them.
 * All load into the table as it stands, with its indexes.
 */
record CopyTools(TestDatabase from, String table, TestDatabase to, Rows rows) {

    /** It cannot divide a table, and rows are all that it dumps here. */
    Duration dump() {
        return run(List.of("pg_dump --data-only --table=target \"$FROM\" | psql -q -1 -v ON_ERROR_STOP=1 \"$TO\""));
    }

    /** The fastest that psql can be: binary, and a pipe for each part. */
    Duration pipes() {
        return run(rows.cutInto(Input.SESSIONS).stream()
                .map(part -> "psql \"$FROM\" -c \"%s\" | psql \"$TO\" -c 'copy target from stdin (format binary)'"
                        .formatted(part.copyOut(table)))
                .toList());
    }

    Duration pgcopydb(long tableBytes) {
        return run(List.of(
                ("PGCOPYDB_SPLIT_TABLES_LARGER_THAN=%dkB pgcopydb copy table-data --source \"$FROM\" --target \"$TO\""
                                + " --table-jobs %d --dir \"$WORK/pgcopydb\" --restart")
                        .formatted(tableBytes / 1024 / Input.SESSIONS + 1024, Input.SESSIONS)));
    }

    Duration pgloader() {
        return run(List.of(
                ("pgloader --dynamic-space-size 8192 --root-dir \"$WORK/pgloader\" --on-error-stop --with 'data only'"
                                + " --with 'create no tables' --with 'reset no sequences' --with 'no foreign keys' --with 'workers = %d' --with 'concurrency = %d'"
                                + " --with 'batch rows = 50000' --with 'prefetch rows = 50000' \"$FROM\" \"$TO\"")
                        .formatted(2 * Input.SESSIONS, Input.SESSIONS)));
    }

    /** Runs the commands side by side. */
    private Duration run(List<String> commands) {
        Path log = Path.of("target/logs/copy-tools.log");
        try {
            Files.createDirectories(log.getParent());
            long started = System.nanoTime();
            List<Process> running = new ArrayList<>();
            for (String command : commands) {
                ProcessBuilder shell = new ProcessBuilder("bash", "-o", "pipefail", "-c", command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
                shell.environment()
                        .putAll(Map.of(
                                "FROM",
                                addressOf(from),
                                "TO",
                                addressOf(to),
                                "WORK",
                                rows.folder().toString()));
                running.add(shell.start());
            }
            List<Integer> codes = running.stream()
                    .map(process -> process.onExit().join().exitValue())
                    .toList();
            Assert.state(codes.stream().allMatch(code -> code == 0), () -> commands + " failed. See " + log);
            return Duration.ofNanos(System.nanoTime() - started);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String addressOf(TestDatabase database) {
        URI url = URI.create(database.url().substring("jdbc:".length()));
        return "postgresql://%s:%s@%s%s"
                .formatted(database.username(), database.password(), url.getAuthority(), url.getPath());
    }
}
