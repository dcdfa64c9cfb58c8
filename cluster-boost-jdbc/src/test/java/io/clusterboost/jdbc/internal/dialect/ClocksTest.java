package io.clusterboost.jdbc.internal.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class ClocksTest {

    @Test
    void postgresLeavesTextsNamesAndCommentsAlone() {
        assertThat(ClockFunctions.POSTGRESQL.occurIn(
                        "state = 'now' and a = 'now()' and b = E'\\'now()' and c = $x$ now() $x$ and \"current_date\" = :current_date"
                                + " and t.now() = my_now() and now = 1 /* now() */ -- current_date"))
                .isFalse();
    }

    @Test
    void mariaDbLeavesTextsNamesAndOtherUsesAlone() {
        assertThat(
                        ClockFunctions.MARIADB.occurIn(
                                "a = 'it\\'s now()' and `curdate()` = unix_timestamp(0) + unix_timestamp(at) + @utc_date # now()"))
                .isFalse();
    }

    @Test
    void aStandInHasTheDigitsThatWereAskedFor() {
        assertThat(ClockFunctions.MARIADB.stoppedAt(Instant.ofEpochMilli(1_999), "now() < NOW( 2 )"))
                .isEqualTo("from_unixtime(1) < from_unixtime(1.99)");
    }
}
