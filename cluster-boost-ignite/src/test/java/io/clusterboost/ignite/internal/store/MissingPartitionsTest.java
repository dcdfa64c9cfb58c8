package io.clusterboost.ignite.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class MissingPartitionsTest {

    private final UUID primary = new UUID(1, 1);
    private final UUID other = new UUID(2, 2);
    private final MissingPartitions missing = new MissingPartitions();

    @Test
    void onlyTheLastPrimaryMakesALostPartitionWhole() {
        missing.add(0, primary);

        bring(other, 9);
        assertThat(missing.isWhole()).isFalse();

        assertThat(bring(primary, 1)).isTrue();
        assertThat(missing.isWhole()).isTrue();
    }

    @Test
    void anOlderCopyNeverReplacesANewerOne() {
        missing.addAll(1);
        missing.await(Set.of(primary, other));

        bring(primary, 5);

        assertThat(bring(other, 4)).isFalse();
        assertThat(missing.isWhole()).isTrue();
    }

    @Test
    void aPartitionThatNobodyBringsStaysLost() {
        missing.addAll(2);

        bring(primary, 1);

        assertThat(missing.isWhole()).isFalse();
    }

    @Test
    void aPartitionThatSurvivedIsNotWanted() {
        missing.add(1, primary);

        assertThat(bring(primary, 1)).isFalse();
    }

    /** Returns whether the holder's copy of the first partition was taken. */
    private boolean bring(UUID holder, long rank) {
        boolean wanted = missing.wants(0, holder, rank);
        if (wanted) {
            missing.filled(0, holder, rank);
        }
        missing.returned(holder);
        return wanted;
    }
}
