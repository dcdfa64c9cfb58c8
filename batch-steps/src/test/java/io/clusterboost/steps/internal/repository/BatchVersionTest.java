package io.clusterboost.steps.internal.repository;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchVersionTest {

    @ParameterizedTest
    @ValueSource(strings = {"6.0.5", "6.1.0", "6.1.0-RC1"})
    void releasesThatLoseItemsAreRefused(String version) {
        assertThatThrownBy(() -> BatchVersion.require(version)).hasMessageContaining("spring-batch.version");
    }

    @ParameterizedTest
    @ValueSource(strings = {"6.1.1", "6.1.10", "6.2.0", "N/A"})
    void laterOnesPass(String version) {
        assertThatNoException().isThrownBy(() -> BatchVersion.require(version));
    }
}
