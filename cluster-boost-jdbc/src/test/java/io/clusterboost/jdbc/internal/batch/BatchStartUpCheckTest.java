package io.clusterboost.jdbc.internal.batch;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchStartUpCheckTest {

    @ParameterizedTest
    @CsvSource({"4.1.3, 7.0.9, 6.1.1", "3.5.7, 6.2.12, 5.2.4", "4.2.0, 7.0.9, 6.1.1", "4.2.0, 7.1.0, 6.0.5"})
    void anOlderSpringIsRefusedWithItsVersions(String boot, String spring, String batch) {
        assertThatThrownBy(() -> BatchStartUpCheck.requireVersions("batch-steps", boot, spring, batch))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("batch-steps needs Spring Boot 4.2", boot, spring, batch);
    }

    @ParameterizedTest
    @CsvSource({"4.2.0, 7.1.0, 6.1.1", "4.10.0-M1, 7.10.0, 6.2.0", "5.0.0, 8.0.0, 7.0.0", "4.2.0, , "})
    void aLaterOrUnknownOneIsLeftToTheOtherChecks(String boot, String spring, String batch) {
        assertThatNoException().isThrownBy(() -> BatchStartUpCheck.requireVersions("batch-steps", boot, spring, batch));
    }
}
