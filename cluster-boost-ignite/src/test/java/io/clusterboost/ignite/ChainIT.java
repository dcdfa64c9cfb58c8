package io.clusterboost.ignite;

import static io.clusterboost.ignite.TestNode.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChainIT {

    record First(Cluster cluster) implements ClusterTask<String, Long> {
        @Override
        public Long run(String argument) {
            RUNS.incrementAndGet();
            return cluster.getNodeOrder();
        }
    }

    static class Second implements ClusterTask<Long, Boolean> {
        @Override
        public Boolean run(Long number) {
            return number == 1;
        }
    }

    static class Describe implements ClusterTask<Object, String> {
        @Override
        public String run(Object value) {
            return "got " + value;
        }
    }

    static class Nothing implements ClusterTask<Object, String> {
        @Override
        public String run(Object value) {
            return null;
        }
    }

    /** Holds all nodes but the first until that one has reached the next step. */
    static class Hold implements ClusterTask<Long, Long> {
        @Override
        public Long run(Long order) {
            try {
                return order == 1 || NEXT_STEP_REACHED.await(PATIENCE.toSeconds(), TimeUnit.SECONDS) ? order : -1;
            } catch (InterruptedException interruption) {
                throw new IllegalStateException(interruption);
            }
        }
    }

    static class Release implements ClusterTask<Long, Long> {
        @Override
        public Long run(Long order) {
            NEXT_STEP_REACHED.countDown();
            return order;
        }
    }

    static class Invert implements ClusterTask<Long, Long> {
        @Override
        public Long run(Long order) {
            return 6 / (order - 1);
        }
    }

    private static final AtomicInteger RUNS = new AtomicInteger();
    private static final CountDownLatch NEXT_STEP_REACHED = new CountDownLatch(1);

    @AutoClose
    private static ThreeNodes nodes;

    private final Cluster cluster = nodes.a().cluster();
    private final ChainStep<String, Long> orders = Chain.of(cluster).map(First.class, "argument");

    @BeforeAll
    static void startNodes() {
        nodes = ThreeNodes.start(TestNode.with(
                First.class, Second.class, Describe.class, Nothing.class, Hold.class, Release.class, Invert.class));
    }

    @Test
    void mapsFiltersAndCollects() {
        boolean ok = Chain.of(cluster)
                .map(First.class, "argument")
                .map(Second.class)
                .filter(r -> r.getNodeId().equals(cluster.getLocalNode()))
                .collect(results -> results.stream().allMatch(Boolean::booleanValue));

        assertThat(ok).isTrue();
        assertThat(orders.filter(r -> r.getResult() > 1).map(Describe.class).run())
                .containsExactly(
                        new ChainResult<>(nodes.b().id(), "got 2"),
                        new ChainResult<>(nodes.c().id(), "got 3"));
        assertThat(Chain.of(cluster)
                        .on(ClusterGroup.of(nodes.c().id()))
                        .map(Describe.class)
                        .run())
                .containsExactly(new ChainResult<>(nodes.c().id(), "got null"));
    }

    @Test
    void isLazyAndReusable() {
        RUNS.set(0);
        ChainStep<?, String> chain = orders.filter(r -> true).reduce(Collection::size, Describe.class);
        assertThat(RUNS).hasValue(0);

        assertThat(chain.run())
                .isEqualTo(chain.run())
                .extracting(ChainResult::getResult)
                .containsExactly("got 3", "got 3", "got 3");
        assertThat(RUNS).hasValue(6);
    }

    @Test
    void consecutiveMapsHaveNoBarrier() {
        assertThat(orders.map(Hold.class).map(Release.class).run())
                .extracting(ChainResult::getResult)
                .containsExactly(1L, 2L, 3L);
    }

    @Test
    void nullIsAResultLikeAnyOther() {
        assertThat(orders.map(Nothing.class)
                        .filter(r -> true)
                        .map(Describe.class)
                        .run())
                .extracting(ChainResult::getResult)
                .containsExactly("got null", "got null", "got null");
        assertThat(orders.reduce(Describe.class).run())
                .extracting(ChainResult::getResult)
                .hasSize(3)
                .containsOnly("got null");
    }

    @Test
    void aChainWithNoNodeLeftGivesNothing() {
        assertThat(orders.filter(r -> false)
                        .reduce(Collections::max)
                        .map(Describe.class)
                        .run())
                .isEmpty();
    }

    @Test
    void aFailureKeepsTheOtherNodesResults() {
        ClusterTaskException failure = catchThrowableOfType(ClusterTaskException.class, orders.map(Invert.class)::run);

        assertThat(failure)
                .hasMessageContainingAll("on node node0 in " + Invert.class.getName())
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(failure.getResults())
                .isEqualTo(Map.of(nodes.b().id(), 6L, nodes.c().id(), 3L));
    }

    @Test
    void aStepOfAnotherInputTypeDoesNotCompile(@TempDir Path folder) throws IOException {
        assertThat(compiles("Long", folder)).isTrue();
        assertThat(compiles("String", folder)).isFalse();
    }

    private static boolean compiles(String inputType, Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Use.java"), """
                import io.clusterboost.ignite.*;
                class Use {
                  interface Next extends ClusterTask<%s, String> {}
                  Object use(ChainStep<String, Long> step) { return step.map(Next.class); }
                }""".formatted(inputType));
        OutputStream silence = OutputStream.nullOutputStream();
        return ToolProvider.getSystemJavaCompiler()
                        .run(null, silence, silence, "-proc:none", "-cp", "target/classes", source.toString())
                == 0;
    }
}
