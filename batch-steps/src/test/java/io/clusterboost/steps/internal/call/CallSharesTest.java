package io.clusterboost.steps.internal.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CallSharesTest {

    /** Crews come and go and change their wishes, and their calls end late. */
    @Test
    void theSharesNeverExceedTheLimitAndSettleOnAllOfIt() {
        for (long seed = 0; seed < 300; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int limit = random.nextInt(1, 70);
            CallShares shares = new CallShares(limit, 0, Map.of(), Map.of());
            int[] wishes = new int[random.nextInt(1, 6)];
            for (int turn = 0; turn < 40; turn++) {
                int crew = random.nextInt(wishes.length);
                wishes[crew] = random.nextInt(3) == 0 ? 0 : random.nextInt(1, limit + 1);
                shares = settled(shares, crew, wishes[crew], random.nextInt(heldBy(shares, crew) + 1));
                assertThat(held(shares)).as("seed " + seed).isLessThanOrEqualTo(limit);
            }
            for (int turn = 0; turn < 2 * wishes.length; turn++) {
                shares = settled(shares, turn % wishes.length, wishes[turn % wishes.length], 0);
            }
            assertThat(held(shares))
                    .as("seed " + seed)
                    .isEqualTo(Arrays.stream(wishes).sum() == 0 ? 0 : limit);
            for (int crew = 0; crew < wishes.length; crew++) {
                assertThat(heldBy(shares, crew))
                        .as("seed " + seed)
                        .isGreaterThanOrEqualTo(Math.min(wishes[crew], limit / wishes.length));
            }
        }
    }

    @Test
    void theShareOfACrewThatHasGoneIsFreed() {
        CallShares shares = settled(new CallShares(64, 0, Map.of(), Map.of()), 0, 64, 0);

        assertThat(shares.freeFor("1")).isZero();
        assertThat(shares.steered(64, 0, "1"::equals).freeFor("1")).isEqualTo(64);
    }

    private static CallShares settled(CallShares shares, int crew, int wanted, int inFlight) {
        int allowed = Math.min(shares.fairFor("" + crew, wanted), shares.freeFor("" + crew));
        return shares.with("" + crew, new CallShares.Share(Math.max(allowed, inFlight), wanted, Map.of()), Map.of());
    }

    private static int heldBy(CallShares shares, int crew) {
        return shares.crews().containsKey("" + crew)
                ? shares.crews().get("" + crew).held()
                : 0;
    }

    private static int held(CallShares shares) {
        return shares.crews().values().stream().mapToInt(CallShares.Share::held).sum();
    }
}
