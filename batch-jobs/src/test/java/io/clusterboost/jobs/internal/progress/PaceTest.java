package io.clusterboost.jobs.internal.progress;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PaceTest {

    private final Pace pace = new Pace();

    @Test
    void estimatesFromTheRecentPace() {
        for (int second = 0; second < 60; second++) {
            pace.add(second * 1000L, 10L * second, second / 1000.0);
        }
        for (int second = 0; second <= 20; second++) {
            pace.add((60 + second) * 1000L, 600 + 100L * second, 0.06 + second / 100.0);
        }

        assertThat(pace.rowsPerSecond()).isEqualTo(100);
        assertThat(pace.timeLeft()).hasSeconds(74);
    }

    @Test
    void aGapThatBeganBeforeTheLastFifteenSecondsCountsInPart() {
        pace.add(0, 1, Double.NaN);
        pace.add(10_000, 100_000, Double.NaN);
        pace.add(30_000, 106_000, Double.NaN);
        pace.add(35_000, 106_000, Double.NaN);

        assertThat(pace.rowsPerSecond()).isEqualTo(200);
    }

    @Test
    void theWorkOfAnEarlierExecutionIsNotSpeed() {
        pace.add(0, 0, 0);
        pace.add(1000, 10, 0.51);
        assertThat(pace.rowsPerSecond()).isNull();

        pace.add(2000, 20, 0.52);
        assertThat(pace.timeLeft()).hasSeconds(48);
    }

    @Test
    void anInputOfUnknownSizeHasNoTimeLeft() {
        pace.add(0, 5, Double.NaN);
        pace.add(1000, 55, Double.NaN);

        assertThat(pace.timeLeft()).isNull();
    }

    @Test
    void aStepThatStandsStillHasNoTimeLeft() {
        pace.add(0, 5, 0.5);
        pace.add(1000, 5, 0.5);

        assertThat(pace.timeLeft()).isNull();
    }

    @Test
    void aClockThatIsBehindIsPassedOver() {
        pace.add(5000, 10, 0.1);
        pace.add(4000, 50, 0.5);
        pace.add(6000, 90, 0.9);

        assertThat(pace.rowsPerSecond()).isEqualTo(80);
    }
}
