package io.clusterboost.jobs.internal.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.mapping.internal.storage.Folder.Entry;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettlingTest {

    private static final Entry FILE = new Entry("bank.csv", 10, "noon");

    private long now;
    private final Settling settling = new Settling("*.csv*", Duration.ofNanos(10), () -> now);

    @Test
    void aFileSettlesOnceItHasBeenSeenUnchangedForLongEnough() {
        assertThat(at(0, FILE)).isEmpty();
        assertThat(at(9, FILE)).isEmpty();
        assertThat(at(10, FILE)).containsExactly(FILE);
    }

    @Test
    void growthOrAWriteInPlaceBeginsTheWaitAgain() {
        Entry written = new Entry("bank.csv", 11, "later");
        at(0, FILE);

        assertThat(at(10, new Entry("bank.csv", 11, "noon"))).isEmpty();
        assertThat(at(20, written)).isEmpty();
        assertThat(at(30, written)).containsExactly(written);
    }

    @Test
    void theSuccessorOfATakenFileWaitsForItself() {
        at(0, FILE);
        settling.forget(at(10, FILE).get(0));

        assertThat(at(11, FILE)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ".bank.csv.Xa3f",
                "~$bank.csv",
                "_bank.csv",
                "bank.csv~",
                "bank.csv.TMP",
                "bank.csv.part",
                "bank.csv.filepart",
                "bank.txt"
            })
    void temporaryAndOtherNamesArePassedOver(String name) {
        Entry other = new Entry(name, 10, "noon");
        at(0, other, FILE);

        assertThat(at(10, other, FILE)).containsExactly(FILE);
    }

    private List<Entry> at(long time, Entry... files) {
        now = time;
        return settling.settled(List.of(files));
    }
}
