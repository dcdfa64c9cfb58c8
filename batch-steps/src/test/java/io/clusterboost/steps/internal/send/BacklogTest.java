package io.clusterboost.steps.internal.send;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BacklogTest {

    @Test
    void everyEventLeavesOnceWithinTheLimitAndAfterThoseOfItsKeyAreRemoved() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            Backlog backlog = new Backlog();
            List<Backlog.Event> stored = new ArrayList<>();
            List<Backlog.Event> out = new ArrayList<>();
            int limit = 1 + random.nextInt(6);
            for (int added = 0; added < 40 || !stored.isEmpty(); ) {
                if (added < 40 && random.nextBoolean()) {
                    int key = random.nextInt(5);
                    stored.add(new Backlog.Event(++added, "", "", key == 0 ? null : key, 1));
                    backlog.add(stored.get(stored.size() - 1));
                } else if (!out.isEmpty()) {
                    Backlog.Event done = out.remove(random.nextInt(out.size()));
                    assertThat(stored.remove(done)).isTrue();
                    backlog.removed(done);
                }
                for (Backlog.Event event : backlog.take(limit)) {
                    assertThat(stored.subList(0, stored.indexOf(event)))
                            .noneMatch(earlier ->
                                    event.orderKey() != null && event.orderKey().equals(earlier.orderKey()));
                    out.add(event);
                }
                assertThat(out.size()).isBetween(Math.min(1, stored.size()), limit);
            }
            assertThat(backlog.bytes()).isZero();
        }
    }
}
