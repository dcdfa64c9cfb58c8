package io.clusterboost.steps.internal.crew;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class TurnsTest {

    @Test
    void aStepThatKeepsItsTurnHoldsTheQueueUpOnlyOnce() throws InterruptedException {
        Turns turns = new Turns(new Slots(1), 1, Duration.ofMillis(1));
        Turns.Turn endless = turns.newTurn();
        endless.await(() -> true);

        try (Turns.Turn first = turns.newTurn()) {
            assertThat(first.await(() -> false)).isTrue();
        }
        try (Turns.Turn second = turns.newTurn()) {
            assertThat(second.await(() -> true)).as("granted at once").isTrue();
        }

        endless.close();
        assertThat(turns.held()).isZero();
    }

    @Test
    void noTurnIsAddedWhileNoSlotCanBeHad() throws InterruptedException {
        Slots slots = new Slots(1);
        Turns turns = new Turns(slots, 1, Duration.ofMillis(1));
        turns.newTurn().await(() -> true);
        Turns.Turn next = turns.newTurn();
        slots.acquire();
        int[] looks = {0};

        assertThat(next.await(() -> ++looks[0] > 1)).isFalse();
    }

    @Test
    void noTurnIsAddedBeforeTheOthersCouldHandOver() throws InterruptedException {
        Turns turns = new Turns(new Slots(1), 1, Duration.ofHours(1));
        turns.newTurn().await(() -> true);
        int[] looks = {0};

        assertThat(turns.newTurn().await(() -> ++looks[0] > 1)).isFalse();
    }
}
