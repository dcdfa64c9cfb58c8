package io.clusterboost.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.ignite.ProbeApplication.Numbers;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FullRepositoryIT {

    static class Blobs extends CommonRepository<Integer, byte[]> {}

    @AutoClose
    private final ThreeNodes nodes = ThreeNodes.start(TestNode.with(Numbers.class, Blobs.class)
            .andThen(context -> context.registerBean(
                    IgniteConfigurationCustomizer.class,
                    () -> configuration -> configuration
                            .getDataStorageConfiguration()
                            .getDefaultDataRegionConfiguration()
                            .setMaxSize(50 << 20))));

    @Test
    void aFullRepositoryRefusesWritesWithRoomLeftForAnotherNodesShare() {
        Numbers numbers = nodes.a().bean(Numbers.class);
        Blobs blobs = nodes.a().bean(Blobs.class);
        numbers.putAll(IntStream.range(0, 3000).boxed().collect(Collectors.toMap(key -> key, key -> "v")));
        int far = IntStream.range(0, 128)
                .filter(key -> !nodes.a()
                        .ignite()
                        .affinity(blobs.getName())
                        .isPrimaryOrBackup(nodes.a().ignite().cluster().localNode(), key))
                .findFirst()
                .orElseThrow();

        // All in one partition, of which the writer holds no copy.
        assertThatThrownBy(() -> IntStream.range(0, 1000).forEach(i -> blobs.put(far + 128 * i, new byte[100_000])))
                .isInstanceOf(RepositoryFullException.class);
        blobs.clear();
        assertThatThrownBy(() -> blobs.putAll(IntStream.range(0, 30_000)
                        .boxed()
                        .collect(Collectors.toMap(key -> key, key -> new byte[2100]))))
                .isInstanceOf(RepositoryFullException.class);
        long stored = blobs.size();
        nodes.c().close();
        nodes.b().close();

        assertThat(stored).isGreaterThan(5000);
        assertThat(blobs.size()).isEqualTo(stored);
        assertThat(numbers.size()).isEqualTo(3000);
        assertThat(nodes.a().events(ClusterRejoinedEvent.class)).isEmpty();
    }
}
