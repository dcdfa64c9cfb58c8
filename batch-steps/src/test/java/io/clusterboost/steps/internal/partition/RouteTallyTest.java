package io.clusterboost.steps.internal.partition;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RouteTallyTest {

    @Test
    void namesTheRouteThatCarriedMostOnEachSide() {
        Counters total = RouteTally.written("COPY", 5)
                .plus(RouteTally.read("pages", 6))
                .plus(RouteTally.read("binary COPY", 4))
                .plus(RouteTally.read("binary COPY", 4));

        assertThat(RouteTally.describe(total)).isEqualTo("read by binary COPY, written by COPY");
    }

    @Test
    void leavesOutASideWithOnlyOneWay() {
        assertThat(RouteTally.describe(RouteTally.read("", 9).plus(RouteTally.written("COPY", 9))))
                .isEqualTo("written by COPY");
    }
}
