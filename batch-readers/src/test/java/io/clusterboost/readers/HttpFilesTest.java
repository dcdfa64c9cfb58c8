package io.clusterboost.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.test.internal.http.FileServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.datasource.SimpleDriverDataSource;

class HttpFilesTest extends CsvFixture {

    record Row(int id, String name) {}

    private static final List<Row> ROWS = IntStream.range(0, 20_000)
            .mapToObj(id -> new Row(id, "name of row " + id))
            .toList();
    private static final byte[] FILE = ROWS.stream()
            .map(row -> row.id() + "," + row.name() + "\n")
            .collect(Collectors.joining("", "\uFEFFid,name\n", ""))
            .getBytes(UTF_8);

    @AutoClose
    private final FileServer server = new FileServer(FILE);

    HttpFilesTest() throws IOException {}

    @Test
    void threeOtherNodesFetchTheirRangesAndNoByteTwice() {
        Plan plan = onNewNode().plan(6, 1);
        List<Source<Row>> nodes = List.of(onNewNode(), onNewNode(), onNewNode());
        List<Row> rows = new ArrayList<>();

        for (int index = 0; index < plan.ranges().size(); index++) {
            rows.addAll(work(nodes.get(index % 3), plan, plan.ranges().get(index)));
        }

        assertThat(plan.ranges()).hasSize(6);
        assertThat(rows).isEqualTo(ROWS);
        assertThat(server.sent.get()).isLessThanOrEqualTo(2L * FILE.length);
    }

    @Test
    void thePlanningNodeFetchesOnceHoweverOftenItsSourceIsBuilt() {
        Plan plan = read.csv(server.address("in.csv"), Row.class).plan(4, 1);

        List<Row> rows = plan.ranges().stream()
                .flatMap(range -> work(read.csv(server.address("in.csv"), Row.class), plan, range).stream())
                .toList();

        assertThat(rows).isEqualTo(ROWS);
        assertThat(server.downloads).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatCannotSeekIsOneRangeAndTwoDownloads(boolean packed) throws IOException {
        server.takesRanges = packed;
        server.put(packed ? gzipped(FILE) : FILE);
        Plan plan = onNewNode().plan(4, 1);

        assertThat(onNewNode().obstacle(plan.settings())).isEmpty();
        assertThat(plan.ranges()).containsExactly(Range.ALL);
        assertThat(work(onNewNode(), plan, Range.ALL)).isEqualTo(ROWS);
        assertThat(server.downloads).hasValue(2);
    }

    @Test
    void splitsAndRestartsLoseNoRow() {
        assertThat(Reading.disturbed(onNewNode(), 1, 3000)).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatIsOverwrittenWhileItIsReadIsRefused(boolean heedsIfRange) {
        server.heedsIfRange = heedsIfRange;
        Plan plan = onNewNode().plan(1);

        try (Cursor<Row> cursor = onNewNode().open(plan.settings(), Range.ALL)) {
            cursor.next(10, 1 << 20);
            server.put(withLastRowChanged());

            assertThatThrownBy(() -> cursor.next(5000, 1 << 30))
                    .hasMessageContaining("differs from the one that this run began with");
        }
    }

    @Test
    void aChangedFileIsAnObstacleUntilItIsPutBack() {
        Plan plan = onNewNode().plan(1);
        Source<Row> restarted = onNewNode();

        server.put(withLastRowChanged());
        assertThat(restarted.obstacle(plan.settings())).get().asString().contains("differs");

        server.put(FILE);
        assertThat(work(restarted, plan, Range.ALL)).isEqualTo(ROWS);
    }

    @Test
    void aNewRunSeesTheNewFile() {
        Source<Row> source = onNewNode();
        Reading.all(source);
        server.put("id,name\n1,new\n".getBytes(UTF_8));

        assertThat(Reading.all(source)).containsExactly(new Row(1, "new"));
    }

    @Test
    void aDownloadThatBreaksOffGoesOnWhereItWas() {
        server.cutAnswers.set(2);

        assertThat(Reading.all(onNewNode())).isEqualTo(ROWS);
        assertThat(server.sent).hasValue(FILE.length);
    }

    @Test
    void aDownloadThatCannotGoOnIsNotTakenForTheFile() {
        server.takesRanges = false;
        server.cutAnswers.set(1);

        assertThatThrownBy(() -> onNewNode().plan(1)).hasMessageContaining("Cannot read in.csv at 127.0.0.1");
    }

    @Test
    void aBusyServerIsAskedAgain() {
        server.busyAnswers.set(1);

        assertThat(onNewNode().plan(1).size()).isEqualTo(ROWS.size());
    }

    @Test
    void anAddressThatIsSignedOnlyForGetServesOtherNodesToo() {
        server.takesHead = false;

        assertThat(work(onNewNode(), onNewNode().plan(1), Range.ALL)).isEqualTo(ROWS);
    }

    @Test
    void aPasswordInTheAddressIsSentAlsoAfterARedirect() {
        server.authorization = "Basic " + Base64.getEncoder().encodeToString("ann:p@ss".getBytes(UTF_8));

        assertThat(Reading.all(read.csv(server.address("moved").replace("//", "//ann:p%40ss@"), Row.class)))
                .isEqualTo(ROWS);
    }

    @Test
    void aRedirectToADiskIsRefused() {
        assertThatThrownBy(() -> read.csv(server.address("disk")).plan(1))
                .hasMessageContaining("redirects from http to file");
    }

    @Test
    void aMessageShowsNoSecretOfTheAddress() {
        assertThatThrownBy(() -> read.csv(
                                server.address("secret/gone.csv?key=secret").replace("//", "//a:secret@"))
                        .plan(1))
                .hasMessage("The file gone.csv at 127.0.0.1 does not exist.");
    }

    @Test
    void anEmptyFileHasNoRows() {
        server.put(new byte[0]);

        assertThat(Reading.all(read.jsonLines(server.address("in.jsonl"), Row.class)))
                .isEmpty();
    }

    @Test
    void aBucketSaysWhatToAdd() {
        assertThatThrownBy(() -> read.csv("s3://bucket/in.csv")).hasMessageContaining("io.clusterboost:batch-s3");
    }

    private Source<Row> onNewNode() {
        return new Readers(new SimpleDriverDataSource()).csv(server.address("in.csv"), Row.class);
    }

    private static List<Row> work(Source<Row> node, Plan plan, Range range) {
        assertThat(node.obstacle(plan.settings())).isEmpty();
        try (Cursor<Row> cursor = node.open(plan.settings(), range)) {
            return cursor.next(ROWS.size() + 1, 1 << 30).items();
        }
    }

    private static byte[] withLastRowChanged() {
        byte[] changed = FILE.clone();
        changed[changed.length - 2] = 'x';
        return changed;
    }
}
