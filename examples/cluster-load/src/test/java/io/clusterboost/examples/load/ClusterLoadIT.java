package io.clusterboost.examples.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.Nodes;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.test.internal.http.FileServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** The packaged jar as its users run it, on PostgreSQL. */
class ClusterLoadIT {

    static final Path JAR = Path.of("target", "cluster-load.jar");

    @AutoClose
    private final TestDatabase database = TestDatabase.postgres();

    @AutoClose
    private final Nodes nodes = Nodes.of(Application.of(JAR).withDatabase(database));

    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

    @TempDir
    private Path folder;

    @Test
    void loadsAFileOnceUnlessANewRunIsNamed() throws IOException {
        database.execute("create table films(rank int, title varchar(40), gross numeric(12, 3), opened date)");
        Path file = Files.writeString(folder.resolve("films.csv"), """
                rank,title,gross,opened
                1,"Salt, and the Sea",1200.50,2012-05-04
                2,"Two
                Lines",0.25,2012-07-20
                """);

        assertThat(output(0, "csv", "file=" + file, "table=films")).contains("Total Records:       2");
        assertThat(jdbc.queryForList(
                        "select concat_ws('|', rank, title, gross, opened) from films order by rank", String.class))
                .containsExactly("1|Salt, and the Sea|1200.500|2012-05-04", "2|Two\nLines|0.250|2012-07-20");
        assertThat(output(1, "csv", "file=" + file, "table=PUBLIC.Films")).contains("already completed", "run=LABEL");
        assertThat(count("films")).isEqualTo(2);
        output(0, "csv", "file=" + file, "table=films", "run=again");
        assertThat(count("films")).isEqualTo(4);
    }

    @Test
    void loadsAFileWhoseQuotesArePlainText() throws IOException {
        database.execute("create table songs(id int, title text)");
        Path file = Files.writeString(folder.resolve("songs.tsv"), "id\ttitle\n1\t\"Blue\" and other songs\n");

        output(0, "csv", "file=" + file, "table=songs", "quote=none");

        assertThat(jdbc.queryForList("select title from songs", String.class))
                .containsExactly("\"Blue\" and other songs");
    }

    @Test
    void keepsTheOrderWhereItMattersOrIsAskedFor() throws IOException {
        database.execute(
                "create table prices(id int primary key, cents int)",
                "create table arrivals(place serial, id int, cents int)");
        Path file = Files.write(
                folder.resolve("prices.csv"),
                Stream.concat(Stream.of("id,cents"), IntStream.range(0, 20_000).mapToObj(n -> n % 19_000 + "," + n))
                        .toList());

        assertThat(output(0, "csv", "file=" + file, "table=prices", "mode=upsert"))
                .contains("the source's order");
        assertThat(count("prices where cents >= 19000")).isEqualTo(1000);
        assertThat(output(0, "csv", "file=" + file, "table=prices", "mode=upsert", "run=2", "anyOrder=true"))
                .doesNotContain("the source's order");
        output(0, "csv", "file=" + file, "table=arrivals", "sequential=true");
        assertThat(count("arrivals where place = cents + 1")).isEqualTo(20_000);
    }

    @Test
    void exportsATableInTheOrderOfItsKey() {
        database.execute(
                "create table notes(id int primary key, note text, amount numeric(6, 2), tags text[])",
                "insert into notes values (2, '=1+1', -5, '{a,b}'), (1, '', null, null)");
        Path file = folder.resolve("notes.csv");

        output(0, "export", "from=notes", "file=" + file);

        assertThat(file).hasContent("id,note,amount,tags\n1,\"\",,\n2,'=1+1,-5.00,\"{a,b}\"\n");
    }

    @Test
    void aTableComesBackWholeFromJsonLines() {
        database.execute(
                "create table notes(id int primary key, note text, amount numeric, tags text[], extra jsonb)",
                """
                insert into notes values (1, '', null, null, '"123"'),
                  (2, '=1', 12345678901234567890.123456789010, '{a,b}', '{"k": [1.10]}')""",
                "create table again(like notes)");
        Path file = folder.resolve("notes.jsonl");

        output(0, "export", "from=notes", "file=" + file);
        output(0, "jsonl", "file=" + file, "table=again");

        assertThat(file).content().contains(":12345678901234567890.123456789010,", "\"extra\":{\"k\": [1.10]}");
        assertThat(jdbc.queryForList("select t::text from again t order by id"))
                .isEqualTo(jdbc.queryForList("select t::text from notes t order by id"));
    }

    @Test
    void twoNodesFetchAWebAddressAtMostTwiceInAll() throws IOException {
        database.execute("create table visits(id int, note text)");
        byte[] file = IntStream.range(0, 60_000)
                .mapToObj(id -> "{\"id\":" + id + ",\"note\":\"visit\"}\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        nodes.start("node", "--batch.jobs.jsonl.rows-per-second=20000");

        try (FileServer server = new FileServer(file)) {
            String output = output(
                    0,
                    "jsonl",
                    "file=" + server.address("in.jsonl?sig=hush"),
                    "table=visits",
                    "--cluster.expected-nodes=2",
                    "--batch.jobs.jsonl.rows-per-second=20000");

            assertThat(output).doesNotContain("hush");
            assertThat(server.sent.get()).isGreaterThan(file.length).isLessThanOrEqualTo(2L * file.length);
        }
        assertThat(List.of(count("visits"), count("(select distinct id from visits) ids")))
                .containsOnly(60_000L);
    }

    @Test
    void namesTheRowThatDoesNotFitAndResumesThere() {
        database.execute(
                "create table source(id int primary key, name text)",
                "insert into source select n, case n when 777 then 'far too long' else 'fits' end from generate_series(1, 1000) n",
                "create table target(name varchar(4), id int)");

        assertThat(output(1, "copy", "from=source", "to=target", "--batch.chunk.size=100"))
                .containsPattern("cluster-load: .*777.*name");
        assertThat(count("target")).isBetween(1L, 999L);
        database.execute("update source set name = 'fits' where id = 777");

        output(0, "copy", "from=source", "to=target");
        assertThat(List.of(count("target"), count("(select distinct id from target) ids")))
                .containsOnly(1000L);
    }

    @Test
    void anEmptiedTargetIsRefusedUntilThatIsAccepted() {
        database.execute(
                "create table orders as select n as id from generate_series(1, 30) n",
                "alter table orders add primary key (id)",
                "create table queue(id int constraint small check (id < 25))");
        output(1, "copy", "from=orders", "to=queue", "--batch.chunk.size=10");
        database.execute("truncate queue", "alter table queue drop constraint small");

        String refusal = output(1, "copy", "from=orders", "to=queue");
        assertThat(refusal).contains("committed 20 rows", "run=LABEL");

        output(0, "copy", "from=orders", "to=queue", refusal.replaceFirst("(?s).*(acceptChange=\\w+).*", "$1"));
        assertThat(count("queue")).isEqualTo(10);
    }

    @Test
    void namesTheLineOfABadValueAndTakesTheCorrectedFile() throws IOException {
        database.execute("create table stock(id int primary key, quantity int)");
        Path file = Files.writeString(folder.resolve("stock.csv"), "id,quantity\n1,5\n2,many\n");

        assertThat(output(1, "csv", "file=" + file, "table=stock", "--batch.chunk.size=1"))
                .containsPattern("cluster-load: .*stock.csv.*line 3.*quantity.*many");
        Files.writeString(file, "id,quantity\n1,6\n2,7\n");

        output(0, "csv", "file=" + file, "table=stock", "run=corrected", "mode=upsert");
        assertThat(jdbc.queryForList("select quantity from stock order by id", Integer.class))
                .containsExactly(6, 7);
    }

    @Test
    void setsBadRowsAsideUpToALimitAndNamesTheirFile() throws IOException {
        database.execute("create table stock(id int primary key, quantity int)");
        Path file = Files.writeString(folder.resolve("stock.csv"), "id,quantity\n1,5\n2,many\n");

        String output = output(0, "csv", "file=" + file, "table=stock", "rejectLimit=1");

        assertThat(count("stock")).isEqualTo(1);
        assertThat(Path.of(output.replaceFirst("(?s).*set aside are in (\\V+).*", "$1")))
                .content()
                .contains("line 3", "2;many");
    }

    @Test
    void anAmbiguousFileLoadsWithTheSettingThatTheMessageNames() throws IOException {
        database.execute("create table visits(id int, seen date)");
        Path file = Files.writeString(folder.resolve("visits.csv"), "id;seen\n1;04/03/2024\n");

        assertThat(output(1, "csv", "file=" + file, "table=visits")).containsPattern("cluster-load: .*seen.*dayFirst");
        output(0, "csv", "file=" + file, "table=visits", "dayFirst=true");

        assertThat(jdbc.queryForObject("select seen from visits", LocalDate.class))
                .isEqualTo("2024-03-04");
    }

    @ParameterizedTest
    @CsvSource({
        "csv file=absent.csv table=wide, absent.csv",
        "copy from=narrow to=absent, absent",
        "copy from=narrow to=wide, price"
    })
    void namesWhatIsMissingAndShowsNoReport(String line, String missing) {
        database.execute(
                "create table narrow(id int primary key)",
                "insert into narrow values (1)",
                "create table wide(id int, price int not null)");

        assertThat(output(1, line.split(" ")))
                .containsPattern("cluster-load: .*" + missing)
                .doesNotContain("REPORT");
    }

    @Test
    void anInterruptedLoadSaysThatItCanGoOn() {
        database.execute(
                "create table source(id int primary key)",
                "insert into source select generate_series(1, 100000)",
                "create table target(id int)");
        Node load = nodes.start("copy", "from=source", "to=target", "--batch.jobs.copy.rows-per-second=100");
        await().atMost(Duration.ofMinutes(2)).until(() -> count("target") > 0);

        load.terminate();

        assertThat(load.awaitExit()).isNotZero();
        assertThat(load.output()).contains("interrupted, not cancelled");
    }

    @Test
    void replacesATableAndShrinksItOnlyOnRequest() throws IOException {
        database.execute(
                "create table rates(id int primary key, cents int)", "insert into rates values (1, 1), (2, 2), (3, 3)");
        Path file = Files.writeString(folder.resolve("rates.csv"), "id,cents\n1,10\n");

        assertThat(output(1, "csv", "file=" + file, "table=rates", "mode=replace"))
                .contains("shrink=true");
        assertThat(count("rates")).isEqualTo(3);
        assertThat(output(0, "csv", "file=" + file, "table=rates", "mode=replace", "shrink=true"))
                .contains("0 inserted, 1 updated, 2 deleted, 0 unchanged");
        assertThat(jdbc.queryForList("select cents from rates", Integer.class)).containsExactly(10);
    }

    @Test
    void copiesTheChangesOfAnotherDatabaseAgainAndAgain() {
        try (TestDatabase shop = TestDatabase.postgres()) {
            String table = "create table orders(id int primary key, cents int, changed timestamptz not null)";
            database.execute(table);
            shop.execute(table, "insert into orders select n, n, '2020-01-01' from generate_series(1, 30) n");
            String[] copy = {
                "copy",
                "from=orders",
                "to=orders",
                "since=changed",
                "--source.url=" + shop.url(),
                "--source.username=" + shop.username(),
                "--source.password=" + shop.password()
            };

            output(0, copy);
            shop.execute("update orders set cents = 0, changed = now() where id <= 2");

            assertThat(output(0, copy)).containsPattern("Total Records: +2\\b").doesNotContain(shop.password());
            assertThat(count("orders")).isEqualTo(30);
            assertThat(count("orders where cents = 0")).isEqualTo(2);
        }
    }

    @Test
    void drawsAProgressBarOnlyOnATerminal() throws Exception {
        database.execute("create table numbers(id int primary key)");
        Path file = Files.write(
                folder.resolve("numbers.csv"),
                Stream.concat(Stream.of("id"), IntStream.range(0, 50_000).mapToObj(Integer::toString))
                        .toList());
        Application load = Application.of(JAR)
                .withDatabase(database)
                .withArguments("csv", "file=" + file, "table=numbers", "--batch.metrics.progress-interval=10ms");

        assertThat(outputOnceItShows(": \\d+%, [\\d,]+ records", load)).doesNotContain("\033[K", "-] ");
        assertThat(outputOnceItShows(
                        "\\[#*-*] \\d+%, [\\d,]+ records",
                        load.withArguments("run=2")
                                .through("bash", "-c", "exec script -qefc \"${*@Q}\" /dev/null", "terminal")))
                .contains("\033[K");
    }

    /** Holds the load up at its last row until then. */
    private String outputOnceItShows(String regex, Application load) throws SQLException {
        database.execute("truncate numbers");
        try (Connection holder = database.dataSource().getConnection();
                Statement statement = holder.createStatement()) {
            holder.setAutoCommit(false);
            statement.execute("insert into numbers values (49999)");
            Node node = nodes.start(load);
            node.awaitOutput(regex);
            holder.rollback();
            assertThat(node.awaitExit()).as(node::output).isZero();
            return node.output();
        }
    }

    @Test
    void needsADatabase() {
        Node node = nodes.start(Application.of(JAR).withArguments("node"));

        assertThat(node.awaitExit()).isEqualTo(2);
        assertThat(node.output()).contains("Name the database");
    }

    @Test
    void aWrongArgumentPrintsTheUsage() {
        assertThat(output(2, "csv", "table=t")).contains("csv needs file=", "Usage:");
    }

    private String output(int exitCode, String... arguments) {
        Node node = nodes.start(arguments);
        assertThat(node.awaitExit()).as(node::output).isEqualTo(exitCode);
        assertThat(node.output()).doesNotContain("\tat ");
        return node.output();
    }

    private long count(String table) {
        return jdbc.queryForObject("select count(*) from " + table, Long.class);
    }
}
