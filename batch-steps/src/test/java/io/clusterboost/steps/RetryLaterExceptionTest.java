package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetryLaterExceptionTest {

    @Test
    void takesSecondsOrADate() {
        assertThat(new RetryLaterException("busy", " 120").pause()).hasSeconds(120);
        assertThat(new RetryLaterException("busy", "Thu, 31 Dec 2099 23:59:59 GMT").pause())
                .isGreaterThan(Duration.ofDays(365));
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "soon", "-5", "Wed, 21 Oct 2015 07:28:00 GMT"})
    void aHeaderThatIsMissingMalformedOrPastAsksForNoPause(String header) {
        assertThat(new RetryLaterException("busy", header).pause()).isZero();
    }
}
