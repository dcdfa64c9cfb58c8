package io.clusterboost.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PageLogTest {

    @Test
    void keepsTheTextThatCheckpointsHold() {
        PageLog log = new PageLog().add(10, 1_000_000).add(0, 5).add(7, 2_000_000);

        assertThat(log.encode()).isEqualTo("2,3000,2,2,1,10,1000,2,7,2000,2,7,2000,1,10,1000,38,1,42,1");
    }

    @Test
    void losesNothingByBeingStoredAfterEachPage() {
        Random random = new Random(1);
        PageLog whole = new PageLog();
        String stored = null;
        for (int page = 0; page < 500; page++) {
            long nanos = (long) Math.pow(10, 2 + 8 * random.nextDouble());
            whole.add(5, nanos);
            stored = PageLog.decode(stored).addAll(new PageLog().add(5, nanos)).encode();
        }

        assertThat(PageLog.decode(stored).summary()).isEqualTo(whole.summary());
    }
}
