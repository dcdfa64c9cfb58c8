package io.clusterboost.jobs.internal.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.dialect.Sql;
import io.clusterboost.jobs.InboxFile.State;
import io.clusterboost.jobs.internal.inbox.ModelFolder.Stored;
import io.clusterboost.jobs.internal.stop.Owners;
import io.clusterboost.test.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Kills or freezes a node before each statement, each call to its storage and each call to its jobs in turn, while a second
 * node goes on. The table is real, and the files and jobs are models.
 */
class EveryPointIT {

    /** The name is used again for another content and for the same, and a content that fails is sent again. */
    private static final List<Map.Entry<String, String>> DELIVERIES = List.of(
            Map.entry("bank.csv", "monday"),
            Map.entry("fees.csv", "broken"),
            Map.entry("bank.csv", "friday"),
            Map.entry("bank.csv", "monday"),
            Map.entry("again.csv", "broken"));

    private static final int MOST_ROUNDS = 100;

    @AutoClose
    private final TestDatabase database = TestDatabase.h2();

    private static final class Killed extends Error {
        private static final long serialVersionUID = 1L;
    }

    /** A frozen node wakes after the other has made this many rounds. */
    @ParameterizedTest
    @CsvSource({"false, 0", "true, 0", "false, 2", "true, 2", "false, 100", "true, 100"})
    void noFileIsLostAndNoneLoadedTwice(boolean bucket, int frozenRounds) throws SQLException {
        try (Connection connection = database.dataSource().getConnection()) {
            Sql sql = new Sql(new SingleConnectionDataSource(connection, true));
            ArrivalTable.SCHEMA.ensure(database.dataSource());
            int point = 0;
            for (boolean struck = true; struck; point++) {
                sql.update("delete from cb_inbox_file");
                Story story = new Story(sql, bucket, point, frozenRounds);
                struck = story.play();
                story.check();
            }
            assertThat(point).isGreaterThan(100);
        }
    }

    private static final class Story {

        private final SortedMap<String, Stored> files = new TreeMap<>();
        private final Deque<Map.Entry<String, String>> unsent = new ArrayDeque<>(DELIVERIES);
        private final ModelJobs jobs = new ModelJobs();
        private final List<String> loaded = new ArrayList<>();
        private final Sql sql;
        private final ArrivalTable table;
        private final boolean bucket;
        private final int fatalPoint;
        private final int frozenRounds;
        private final Node survivor;
        private final Node victim;
        private boolean mended;
        private int points = Integer.MIN_VALUE;

        Story(Sql sql, boolean bucket, int fatalPoint, int frozenRounds) {
            this.sql = sql;
            this.table = new ArrivalTable(sql, "bank");
            this.bucket = bucket;
            this.fatalPoint = fatalPoint;
            this.frozenRounds = frozenRounds;
            this.survivor = new Node(() -> {});
            this.victim = new Node(this::pass);
            this.points = 0;
        }

        /** False if the story was over before its point came. */
        boolean play() {
            try {
                rounds(victim, MOST_ROUNDS);
            } catch (Killed killed) {
                goOnWithout(MOST_ROUNDS);
            }
            return points > fatalPoint;
        }

        void check() {
            String point = "point " + fatalPoint + ", with " + files;
            assertThat(isOver()).as(point).isTrue();
            assertThat(loaded).as(point).containsExactlyInAnyOrder("monday", "friday", "broken");
            List<Arrival> rows = table.newest("", 0, 100);
            assertThat(files.keySet())
                    .as(point)
                    .containsExactlyInAnyOrderElementsOf(rows.stream()
                            .map(row -> row.parcel().placeFor(row.state()))
                            .toList());
            assertThat(rows)
                    .as(point)
                    .noneMatch(row -> row.state() == State.FAILED)
                    .filteredOn(row -> row.state() == State.LOADED)
                    .map(row -> files.get(row.parcel().placeFor(State.LOADED)).content())
                    .containsExactlyInAnyOrderElementsOf(loaded);
            // A move in a bucket that is cut short leaves a second copy.
            assertThat(rows).as(point).hasSizeBetween(DELIVERIES.size(), DELIVERIES.size() + (bucket ? 1 : 0));
        }

        private void pass() {
            int point = points++;
            if (frozenRounds == 0 && point >= fatalPoint) {
                throw new Killed();
            }
            if (point == fatalPoint) {
                goOnWithout(frozenRounds);
            }
        }

        private void goOnWithout(int rounds) {
            sql.update("update cb_inbox set turn_until = 0");
            rounds(survivor, rounds);
        }

        private void rounds(Node node, int most) {
            for (int round = 0; round < most && !isOver(); round++) {
                send();
                node.look();
                jobs.finish(this::load);
            }
        }

        private boolean isOver() {
            return unsent.isEmpty()
                    && files.keySet().stream().allMatch(name -> name.matches("(done|failed)/.*"))
                    && table.open().isEmpty();
        }

        /** On a disk all files have one size and one time, so that only their content tells them apart. */
        private void send() {
            Map.Entry<String, String> next = unsent.peek();
            if (next != null
                    && !files.containsKey(next.getKey())
                    && (unsent.size() > 1 || files.keySet().stream().anyMatch(name -> name.startsWith("failed/")))) {
                files.put(next.getKey(), new Stored(next.getValue(), bucket ? "version " + unsent.size() : "noon"));
                unsent.remove();
            }
        }

        private boolean load(String location) {
            assertThat(files).as("point %d", fatalPoint).containsKey(location);
            String content = files.get(location).content();
            if (content.equals("broken") && !mended) {
                mended = true;
                return false;
            }
            return loaded.add(content);
        }

        private final class Node {

            private final ArrivalTable rows;
            private final Intake intake;
            private final Loads loads;

            Node(Runnable point) {
                ModelFolder folder = new ModelFolder(files, bucket, point);
                this.rows = new ArrivalTable(
                        new Sql(new DelegatingDataSource(sql.dataSource()) {
                            @Override
                            public Connection getConnection() throws SQLException {
                                point.run();
                                return super.getConnection();
                            }
                        }),
                        "bank");
                this.intake = new Intake(folder, rows, new Settling("*", Duration.ZERO, () -> 0));
                this.loads = new Loads(
                        folder, rows, new ContentLauncher(jobs.through(point), new Owners(null), "load", rows), 1);
            }

            void look() {
                try {
                    intake.look();
                    loads.look(rows.open());
                } catch (IOException failure) {
                    throw new AssertionError("point " + fatalPoint, failure);
                }
            }
        }
    }
}
