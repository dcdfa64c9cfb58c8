package io.clusterboost.scheduler.internal.election;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LeaseTest {

    private static final Duration LENGTH = Duration.ofNanos(100);

    private final AtomicLong nanos = new AtomicLong(-50);
    private final Lease lease = new Lease(nanos::get);

    @Test
    void countsFromBeforeTheStoreWasAsked() {
        long asked = nanos.getAndAdd(60);
        lease.grant(7, asked, LENGTH);
        nanos.addAndGet(39);
        assertThat(lease.term()).hasValue(7);
        nanos.incrementAndGet();
        assertThat(lease.term()).isEmpty();
    }

    @Test
    void isNotRevivedByARenewalThatArrivesAfterAFreeze() {
        lease.grant(7, nanos.get(), LENGTH);
        long asked = nanos.addAndGet(90);
        nanos.addAndGet(20);
        lease.extend(asked, LENGTH);
        assertThat(lease.term()).isEmpty();
    }

    @Test
    void termsRiseAboveTheStoredTermTheStoresTimeAndItsOwn() {
        assertThat(lease.termAfter(500, 100)).isEqualTo(501);
        assertThat(lease.termAfter(0, 900)).isEqualTo(900);
        lease.grant(900, nanos.get(), LENGTH);
        assertThat(lease.termAfter(0, 100)).isEqualTo(901);
    }
}
