package io.clusterboost.steps.internal.changes;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.jdbc.internal.dialect.Activity;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HorizonTest {

    @Test
    void theMarkNeverPassesTheStartOfAnOpenTransactionAndCatchesUpOnceAllHaveEnded() {
        Random random = new Random(16);
        Map<String, Instant> open = new HashMap<>();
        Horizon horizon = new Horizon(null, List.of());
        for (int tick = 1; tick <= 5000; tick++) {
            open.keySet().removeIf(name -> random.nextInt(name.endsWith("7") ? 40 : 2) == 0);
            open.put("t" + tick, Instant.ofEpochSecond(2L * tick - 1));

            Horizon next =
                    horizon.after(new Activity.Look(Instant.ofEpochSecond(2L * tick), Set.copyOf(open.keySet())));
            horizon = Horizon.of(next.markMillis(), next.waitingText());

            assertThat(Objects.requireNonNullElse(horizon.mark(), Instant.MIN))
                    .isBefore(Collections.min(open.values()));
        }
        assertThat(horizon.mark()).isAfter(Instant.ofEpochSecond(8000));
        assertThat(horizon.after(new Activity.Look(Instant.MAX, Set.of())))
                .isEqualTo(new Horizon(Instant.MAX, List.of()));
    }

    @Test
    void aTransactionThatMayHaveBeenRenamedHoldsTheMark() {
        Horizon waiting = new Horizon(null, List.of(new Activity.Look(Instant.EPOCH, Set.of("3/17"))));

        assertThat(waiting.after(new Activity.Look(Instant.MAX, Set.of(Activity.UNNAMED)))
                        .mark())
                .isNull();
    }
}
