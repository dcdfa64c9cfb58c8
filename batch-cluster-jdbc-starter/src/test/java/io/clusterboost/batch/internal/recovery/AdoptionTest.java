package io.clusterboost.batch.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.batch.ClusterBatchProperties;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;

class AdoptionTest {

    private final GenericApplicationContext context = new GenericApplicationContext();
    private final ApplicationReadyEvent ready =
            new ApplicationReadyEvent(new SpringApplication(), new String[0], context, null);
    private final Adoption adoption = new Adoption(null, context);

    @Test
    void aProcessThatEndsWithItsMainThreadAdoptsNothing() {
        adoption.onApplicationEvent(ready);
        assertThat(adoption.isOn()).isFalse();
    }

    @Test
    void aServerAdoptsOnceItIsReady() {
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource("test", Map.of("spring.main.keep-alive", true)));
        assertThat(adoption.isOn()).isFalse();
        adoption.onApplicationEvent(ready);
        assertThat(adoption.isOn()).isTrue();
    }

    @Test
    void aProcessThatOutlivesItsMainThreadAdopts() {
        new Thread(() -> adoption.onApplicationEvent(ready)).start();
        await().until(adoption::isOn);
    }

    @Test
    void aNodeWorksOnlyOnTheJobsThatItServes() {
        ClusterBatchProperties serving =
                new ClusterBatchProperties(false, Set.of("billing"), null, true, Duration.ZERO, null);
        assertThat(serving.refusal("billing")).isEmpty();
        assertThat(serving.refusal("export")).get().asString().contains("batch.cluster.serve");
    }
}
