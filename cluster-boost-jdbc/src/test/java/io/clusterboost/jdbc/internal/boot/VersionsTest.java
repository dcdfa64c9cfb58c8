package io.clusterboost.jdbc.internal.boot;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.clusterboost.jdbc.SetupException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code verification/adoption/run refusals} shows the same on the real releases. */
class VersionsTest {

    @ParameterizedTest
    @CsvSource({
        "4.1.3, 7.0.9, 6.1.1, need Spring Boot 4.2",
        "3.5.7, 6.2.12, 5.2.4, need Spring Boot 4.2",
        "4.2.0, 7.0.9, 6.1.1, need Spring Boot 4.2",
        "4.2.0, 7.1.0, 6.0.5, need Spring Batch 6.1.1",
        "4.2.0, 7.1.0, 6.1.0, need Spring Batch 6.1.1"
    })
    void theBatchModulesRefuseAnOlderSpringWithItsVersions(String boot, String framework, String batch, String need) {
        assertThatThrownBy(new Versions(boot, framework, batch)::requireForBatchModules)
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(need, "has Spring Boot " + boot, framework, "Spring Batch " + batch);
    }

    @ParameterizedTest
    @CsvSource({"4.2.0, 7.1.0, 6.1.1", "4.10.0-M1, 7.10.0, 6.2.0", "5.0.0, 8.0.0, 7.0.0", "4.2.0, , "})
    void theyLeaveALaterOrUnknownOneToTheOtherChecks(String boot, String framework, String batch) {
        assertThatNoException().isThrownBy(new Versions(boot, framework, batch)::requireForBatchModules);
    }

    @ParameterizedTest
    @CsvSource({
        "3.4.10, 6.2.11, , needs Spring Boot 3.5",
        "3.5.0, 6.1.21, , needs Spring Boot 3.5",
        "4.1.0, 7.0.9, 6.1.1, leave cluster-boost-bom out"
    })
    void theOtherModulesRefuseWhatCannotWork(String boot, String framework, String batch, String advice) {
        assertThatThrownBy(new Versions(boot, framework, batch)::requireForOtherModules)
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(advice, "has Spring Boot " + boot, framework);
    }

    @ParameterizedTest
    @CsvSource({"3.5.0, 6.2.7, ", "3.5.7, 6.2.12, 5.2.4", "4.1.0, 7.0.9, 6.0.5", "4.2.0, 7.1.0, 6.1.0", ", , "})
    void theyAcceptTheSpringBatchOfEachLine(String boot, String framework, String batch) {
        assertThatNoException().isThrownBy(new Versions(boot, framework, batch)::requireForOtherModules);
    }
}
