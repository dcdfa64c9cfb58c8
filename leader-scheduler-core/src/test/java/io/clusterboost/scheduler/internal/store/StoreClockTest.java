package io.clusterboost.scheduler.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class StoreClockTest {

    private final AtomicLong millis = new AtomicLong();
    private final StoreClock clock = new StoreClock(() -> millis.get() * 1_000_000);

    @Test
    void followsTheStoreWhateverTheLocalWallClockSays() {
        reply(5000, 2);
        millis.addAndGet(100);
        assertThat(clock.millis()).isEqualTo(5100);
    }

    @Test
    void isNotSetBackByASlowReply() {
        reply(5000, 2);
        reply(5001, 800);
        assertThat(clock.millis()).isEqualTo(5800);
    }

    @Test
    void goesBackWithAStoreWhoseClockIsSetBack() {
        reply(5000, 2);
        reply(3000, 2);
        assertThat(clock.millis()).isEqualTo(3000);
    }

    private void reply(long storeMillis, long afterMillis) {
        clock.sample(storeMillis, millis.getAndAdd(afterMillis) * 1_000_000);
    }
}
