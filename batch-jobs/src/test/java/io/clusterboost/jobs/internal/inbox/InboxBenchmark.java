package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.harness.Options;
import io.clusterboost.harness.Spread;
import io.clusterboost.harness.Stopwatch;
import io.clusterboost.harness.Table;
import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.internal.inbox.Arrival.Outcome;
import io.clusterboost.mapping.internal.storage.Folder;
import io.clusterboost.mapping.internal.storage.Storages;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.util.Assert;
import org.springframework.util.FileSystemUtils;

/** Times an inbox with ten finished files and one with {@code files=10000}, each in a database of its own. */
public final class InboxBenchmark {

    private static final int ROUNDS = 21;
    private static final int POLLS_A_ROUND = 200;
    private static final int FILES_A_ROUND = 10;

    private InboxBenchmark() {}

    public static void run(Options options) throws Exception {
        try (Site few = new Site(10);
                Site many = new Site(options.number("files", 10_000))) {
            for (int round = 0; round < ROUNDS; round++) {
                few.measure();
                many.measure();
            }
            Table table = new Table("finished files", "a poll, in microseconds", "taking a file and putting it away");
            List.of(few, many).forEach(site -> table.row(site.finished, Spread.of(site.polls), Spread.of(site.files)));
            table.print();
        }
    }

    private static final class Site implements AutoCloseable {

        private final TestDatabase database = TestDatabase.postgres();
        private final Connection connection = database.dataSource().getConnection();
        private final Path path = Files.createTempDirectory("inbox");
        private final Sql sql = new Sql(new SingleConnectionDataSource(connection, true));
        private final ArrivalTable table = new ArrivalTable(sql, "bank");
        private final List<Double> polls = new ArrayList<>();
        private final List<Double> files = new ArrayList<>();
        private final Intake intake;
        private final int finished;
        private int sent;

        Site(int finished) throws IOException, SQLException {
            this.finished = finished;
            ArrivalTable.SCHEMA.ensure(database.dataSource());
            sql.update("set synchronous_commit = off");
            Folder folder = Storages.BUILT_IN.of(path.toString()).folder(path.toString());
            this.intake = new Intake(folder, table, new Settling("*", Duration.ZERO, System::nanoTime));
            while (sent < finished) {
                finishOne();
                if (sent % 500 == 0) {
                    // The server does this by itself when files come over months, and not in seconds.
                    sql.update("vacuum analyze cb_inbox_file");
                }
            }
            int away =
                    folder.listBelow("done").size() + folder.listBelow("failed").size();
            Assert.state(away == finished, () -> away + " files were put away, not " + finished);
        }

        /** The files of the measurement are removed again, so that the number stays. */
        void measure() throws IOException {
            polls.add(microseconds(POLLS_A_ROUND, this::poll));
            files.add(microseconds(FILES_A_ROUND, this::finishOne));
            for (Arrival added : table.newest("", 0, FILES_A_ROUND)) {
                FileSystemUtils.deleteRecursively(
                        path.resolve(added.parcel().placeFor(added.state())).getParent());
                sql.update(
                        "delete from cb_inbox_file where file_id = ?",
                        added.parcel().id());
            }
        }

        private static double microseconds(int times, Runnable work) {
            return Stopwatch.time(() -> {
                                for (int time = 0; time < times; time++) {
                                    work.run();
                                }
                            })
                            .toNanos()
                    / 1e3
                    / times;
        }

        /** All that an idle inbox's two threads do. */
        private List<Arrival> poll() {
            try {
                intake.look();
                return table.open();
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }

        /** Without a job. Every tenth file fails. */
        private void finishOne() {
            try {
                Files.writeString(path.resolve("bank.csv"), "file " + sent++);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            Arrival arrival = poll().get(0);
            Assert.state(table.loaded(arrival.digest()).isEmpty(), "The content is new");
            table.change(arrival, new Outcome(sent % 10 == 0 ? State.FAILED : State.LOADED, null, null, ""));
            poll();
        }

        @Override
        public void close() throws IOException, SQLException {
            connection.close();
            database.close();
            FileSystemUtils.deleteRecursively(path);
        }
    }
}
