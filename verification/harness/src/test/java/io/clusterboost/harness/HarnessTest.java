package io.clusterboost.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HarnessTest {

    @Test
    void theMedianOfAnEvenCountLiesBetweenTheMiddleTwo() {
        assertThat(Spread.of(List.of(9, 1, 4, 2)).median()).isEqualTo(3);
    }

    @Test
    void threeOfSixtyLieAboveThe95thPercentile() {
        assertThat(Spread.of(IntStream.rangeClosed(1, 60).boxed().toList()).percentile(95))
                .isEqualTo(57);
    }

    @Test
    void roundsChangeTheOrderAfterAWarmUpThatDoesNotCount() {
        Supplier<Integer> turn = new AtomicInteger()::incrementAndGet;

        assertThat(new Rounds(1, 2).inTurns(new TreeMap<>(Map.of("a", turn, "b", turn))))
                .containsExactly(Map.entry("a", List.of(4, 5)), Map.entry("b", List.of(3, 6)));
    }

    @Test
    void aRaceComparesEachContenderWithTheFirst() {
        Table table = new Race("", 1000).table(new TreeMap<>(Map.of("a", seconds(1, 2, 4), "b", seconds(1, 4, 12))));

        assertThat(table).hasToString("""
                |   | rows/s (slowest-fastest) | median ms | time / first's | longer in a round by |
                |---|--------------------------|-----------|----------------|----------------------|
                | a |          500 (250-1,000) |  2,000.00 |           1.00 |          0.0% +- 0.0 |
                | b |           250 (83-1,000) |  4,000.00 |           2.00 |      100.0% +- 115.5 |""");
    }

    @Test
    void anUnknownChoiceIsRefusedWithTheKnownOnes() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Starter.chosen(Options.parse(List.of("starter=jms"))))
                .withMessage("starter=jms is not one of [ignite, jdbc]");
    }

    @Test
    void theDatabaseOnlyStarterLeavesIgniteOut() {
        Stream<Path> classPath = Stream.of(
                        "/a/ignite-core-2.jar",
                        "/a/batch-cluster-starter/target/classes",
                        "/a/cluster-boost-ignite/target/cluster-boost-ignite-1.jar",
                        "/a/batch-cluster-jdbc-starter/target/classes")
                .map(Path::of);

        assertThat(classPath.filter(Starter.JDBC.classPath()))
                .containsExactly(Path.of("/a/batch-cluster-jdbc-starter/target/classes"));
    }

    private static List<Duration> seconds(int... each) {
        return IntStream.of(each).mapToObj(Duration::ofSeconds).toList();
    }
}
