package io.clusterboost.ignite.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.ignite.RepositoryUnavailableException;
import java.time.Duration;
import org.apache.ignite.cluster.ClusterTopologyException;
import org.apache.ignite.internal.util.future.GridFutureAdapter;
import org.apache.ignite.internal.util.future.IgniteFutureImpl;
import org.apache.ignite.lang.IgniteFutureTimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class BoundedWaitTest {

    /** Never answers, and adds up the waits instead of taking them. */
    private static final class Silence extends IgniteFutureImpl<Object> {

        private Duration waited = Duration.ZERO;

        Silence() {
            super(new GridFutureAdapter<>());
        }

        @Override
        public Object get(long millis) {
            waited = waited.plusMillis(millis);
            throw new IgniteFutureTimeoutException("No answer");
        }
    }

    private final Silence silence = new Silence();

    @Test
    void aWaitEndsAfterAMinute() {
        assertThatThrownBy(() -> new BoundedWait("notes", () -> true).await(silence))
                .isInstanceOf(RepositoryUnavailableException.class)
                .hasMessageContainingAll("notes", "within a minute");
        assertThat(silence.waited).isBetween(Duration.ofSeconds(60), Duration.ofSeconds(61));
    }

    @Test
    void everyKindOfWaitEndsWithItsIgnite() {
        BoundedWait patience = new BoundedWait("notes", () -> false);

        assertThatThrownBy(() -> patience.await(silence)).isInstanceOf(ClusterTopologyException.class);
        assertThatThrownBy(() -> patience.await(() -> 1, neverRun -> {})).isInstanceOf(ClusterTopologyException.class);
        assertThatThrownBy(() -> patience.until(() -> false)).isInstanceOf(ClusterTopologyException.class);
    }
}
