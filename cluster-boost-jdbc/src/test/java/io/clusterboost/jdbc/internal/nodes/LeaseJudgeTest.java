package io.clusterboost.jdbc.internal.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LeaseJudgeTest {

    private static final long LEASE = 3000;
    private static final long BEAT = 300;

    private final LeaseJudge judge = new LeaseJudge(Duration.ofMillis(LEASE));

    @Test
    void aSilentNodeIsOverdueAfterOneLease() {
        assertThat(firstVerdict(0, 0)).isEqualTo(LEASE);
    }

    @Test
    void theNextHeartbeatComesJustAsASilentNodesLeaseEnds() {
        beatUntil(LEASE - BEAT);
        beat(LEASE - 70, 0, LEASE - 70);

        assertThat(judge.pause(Duration.ofMillis(BEAT), List.of(row(0, LEASE - 70, LEASE))))
                .hasMillis(70);
    }

    @Test
    void aLiveNodeWithAShortLeaseDoesNotQuickenTheHeartbeat() {
        List<NodeRow> others = List.of(row(0, 0, BEAT / 2));
        judge.overdue(0, 0, others);

        assertThat(judge.pause(Duration.ofMillis(BEAT), others)).hasMillis(BEAT);
    }

    @Test
    void aNewcomerWatchesAnOldRowForAWholeLeaseFirst() {
        assertThat(firstVerdict(100_000, 0)).isEqualTo(100_000 + LEASE);
    }

    @Test
    void anOutageStartsTheWatchAgain() {
        beatUntil(LEASE - BEAT);
        judge.heartbeatFailed();
        assertThat(firstVerdict(LEASE, 0)).isEqualTo(2 * LEASE);
    }

    @Test
    void aStallOfTheDatabaseOrOfThisNodeStartsTheWatchAgain() {
        beatUntil(BEAT);
        assertThat(firstVerdict(LEASE, 0)).isEqualTo(2 * LEASE);
    }

    @Test
    void aJumpOfTheDatabasesClockKillsNobody() {
        beatUntil(LEASE / 2);
        assertThat(beat(LEASE / 2 + BEAT, 0, 3_600_000)).isFalse();
    }

    @Test
    void aNodeIsJudgedByItsOwnLease() {
        for (long now = 0; now < 3 * LEASE; now += BEAT) {
            assertThat(judge.overdue(nanos(now), nanos(now), List.of(row(0, now, 3 * LEASE))))
                    .isEmpty();
        }
    }

    @Test
    void nobodyIsOverdueWhileItStillTrustsItsLease() {
        int verdicts = 0;
        for (int seed = 0; seed < 2000; seed++) {
            Random random = new Random(seed);
            LeaseJudge watcher = new LeaseJudge(Duration.ofMillis(LEASE));
            long now = 0;
            long skew = 0;
            long heartbeatAt = 0;
            long trustedUntil = LEASE;
            for (int step = 0; step < 100; step++) {
                now += random.nextInt(400);
                skew += random.nextInt(30) == 0 ? random.nextInt(20_000) - 5000 : 0;
                if (random.nextInt(8) == 0) {
                    trustedUntil = now + LEASE;
                    now += random.nextInt(200);
                    heartbeatAt = now + skew;
                }
                long asked = now;
                now += random.nextInt(100);
                if (!watcher.overdue(nanos(asked), nanos(now), List.of(row(heartbeatAt, now + skew, LEASE)))
                        .isEmpty()) {
                    assertThat(now).as("seed %d", seed).isGreaterThanOrEqualTo(trustedUntil);
                    verdicts++;
                    break;
                }
            }
        }
        assertThat(verdicts).isGreaterThan(500);
    }

    private long firstVerdict(long from, long heartbeatAt) {
        return LongStream.iterate(from, now -> now + BEAT)
                .limit(100)
                .filter(now -> beat(now, heartbeatAt, now))
                .findFirst()
                .orElseThrow();
    }

    private void beatUntil(long end) {
        for (long now = 0; now <= end; now += BEAT) {
            assertThat(beat(now, 0, now)).isFalse();
        }
    }

    private boolean beat(long now, long heartbeatAt, long databaseTime) {
        return !judge.overdue(nanos(now), nanos(now), List.of(row(heartbeatAt, databaseTime, LEASE)))
                .isEmpty();
    }

    private static NodeRow row(long heartbeatAt, long readAt, long lease) {
        return new NodeRow("id", "name", null, 0, "", 0, heartbeatAt, lease, false, readAt, null, null);
    }

    private static long nanos(long millis) {
        return TimeUnit.MILLISECONDS.toNanos(millis);
    }
}
